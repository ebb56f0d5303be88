// Points, distances and containment tests.

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const ORIGIN: Point = { x: 0, y: 0 };

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Converts `[x0, y0, x1, y1, ...]` to points. */
export function toPoints(coordinates: number[]): Point[] {
  const points: Point[] = [];
  for (let index = 0; index < coordinates.length; index += 2) {
    points.push({ x: coordinates[index] ?? 0, y: coordinates[index + 1] ?? 0 });
  }
  return points;
}

export function measureDistance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Whether an edge of the polyline or polygon `vertices` is within `tolerance` of `point`. */
export function isNearEdge(vertices: Point[], isClosed: boolean, point: Point, tolerance: number): boolean {
  let start = isClosed ? vertices.at(-1) : undefined;
  for (const end of vertices) {
    if (start && measureSegmentDistance(start, end, point) <= tolerance) return true;
    start = end;
  }
  return false;
}

/** Whether the polygon `vertices` contains `point`, by the even-odd rule. */
export function containsPoint(vertices: Point[], point: Point): boolean {
  let isInside = false;
  let start = vertices.at(-1);
  for (const end of vertices) {
    if (start && start.y > point.y !== end.y > point.y) {
      const crossingX = start.x + ((point.y - start.y) / (end.y - start.y)) * (end.x - start.x);
      if (point.x < crossingX) isInside = !isInside;
    }
    start = end;
  }
  return isInside;
}

function measureSegmentDistance(start: Point, end: Point, point: Point): number {
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const fraction = clamp(((point.x - start.x) * dx + (point.y - start.y) * dy) / (dx ** 2 + dy ** 2), 0, 1);
  return measureDistance({ x: start.x + fraction * dx, y: start.y + fraction * dy }, point);
}
