// Finds the targets at a scene point or at a text position.

import { clamp, containsPoint, isNearEdge, measureDistance, type Point, toPoints } from "./geometry.ts";
import type { BlockGrid, FindingMarker, HitTarget, Position, PreviewModel, TextRange } from "./model.ts";

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

/** Returns the frontmost target that contains `point`, or else the frontmost within `tolerance` scene units of it. */
export function findTargetAtPoint(model: PreviewModel, point: Point, tolerance: number): HitTarget | undefined {
  const { grid, hitTargets } = model;
  if (!grid) {
    const exactHit = hitTargets.findLast((target) => isHit(target, point, 0));
    return exactHit ?? hitTargets.findLast((target) => isHit(target, point, tolerance));
  }
  const block = buildBlockTarget(grid, Math.floor(point.x), grid.height - 1 - Math.floor(point.y));
  if (!block) return undefined;
  const teamObject = hitTargets.find((target) => comparePositions(target.range.start, block.range.start) === 0);
  return teamObject ? { ...block, name: teamObject.name } : block;
}

/** Returns the markers whose first point is within `radius` scene units of `point`. */
export function findMarkersAtPoint(model: PreviewModel, point: Point, radius: number): FindingMarker[] {
  return model.findings.filter((marker) => {
    const [center] = toPoints(marker.coordinates.slice(0, 2));
    return center !== undefined && measureDistance(center, point) <= radius;
  });
}

/** Returns the targets whose text contains `cursor`, or else those that start on its line. */
export function findTargetsAtCursor({ grid, hitTargets }: PreviewModel, cursor: Position): HitTarget[] {
  if (grid) {
    const block = findBlockAtCursor(grid, cursor);
    return block ? [block] : [];
  }
  const containing = hitTargets.filter((target) => containsPosition(target.range, cursor));
  return containing.length > 0 ? containing : hitTargets.filter((target) => target.range.start.line === cursor.line);
}

function containsPosition({ start, end }: TextRange, position: Position): boolean {
  return comparePositions(start, position) <= 0 && comparePositions(position, end) <= 0;
}

function findBlockAtCursor(grid: BlockGrid, cursor: Position): HitTarget | undefined {
  const row = grid.rows.findIndex((range) => range && containsPosition(range, cursor));
  const range = grid.rows[row];
  if (!range) return undefined;
  const column = Math.min(grid.margin + cursor.character - range.start.character, grid.width - 1);
  return buildBlockTarget(grid, column, row);
}

/** `row` counts from the top. Returns `undefined` outside the grid, and in a row that has no text. */
function buildBlockTarget(grid: BlockGrid, column: number, row: number): HitTarget | undefined {
  const rowRange = grid.rows[row];
  if (!rowRange || column < 0 || column >= grid.width) return undefined;
  const cell = grid.cells.charAt(row * grid.width + column);
  const blockName = grid.names.find(({ characters }) => characters.includes(cell)) ?? grid.names[0];
  const name = blockName?.name ?? "";
  const { start, end } = rowRange;
  const character = clamp(start.character + column - grid.margin, start.character, end.character);
  const position = { line: start.line, character };
  const x = column;
  const y = grid.height - 1 - row;
  return {
    name: cell === " " ? name : `${name} · ${cell}`,
    coordinates: [x, y, x + 1, y, x + 1, y + 1, x, y + 1],
    radius: 0,
    isClosed: true,
    range: { start: position, end: position },
  };
}

function isHit(target: HitTarget, point: Point, tolerance: number): boolean {
  const vertices = toPoints(target.coordinates);
  const center = vertices.length === 1 ? vertices[0] : undefined;
  if (center) return measureDistance(center, point) <= target.radius + tolerance;
  if (tolerance > 0 && isNearEdge(vertices, target.isClosed, point, tolerance)) return true;
  return target.isClosed && containsPoint(vertices, point);
}
