// Paints a display list. The scaling rules match render/src/projection.rs, from which the constants are generated.

import type { Camera } from "./camera.ts";
import { clamp, ORIGIN, type Point, toPoints } from "./geometry.ts";
import {
  BASELINE_OFFSET,
  DASH_LENGTH_PX,
  DOT_THRESHOLD_PX,
  FULL_WEIGHT_SHIP_RADIUS_PX,
  FULL_WEIGHT_SYMBOL_RADIUS_PX,
  type InstancedSymbol,
  type Label,
  MIN_DOT_RADIUS_PX,
  MIN_SCENE_WEIGHT,
  MIN_SYMBOL_WEIGHT,
  type PreviewModel,
  type ReachableArea,
  type Shape,
  SYMBOL_UNIT,
} from "./model.ts";
import type { PathCache } from "./path-cache.ts";
import type { Surface } from "./surface.ts";

/** Browsers round small font sizes, so labels are drawn at this size and scaled. */
const REFERENCE_FONT_SIZE_PX = 100;
/** The extent of the longest symbol, a speed zone, in radii. */
const MAX_SYMBOL_EXTENT = 5;

/** A reachable area and its fill color. */
export interface ShadedArea {
  area: ReachableArea;
  color: string;
}

export class Painter {
  readonly #surface: Surface;
  readonly #pathCache: PathCache;

  constructor(surface: Surface, pathCache: PathCache) {
    this.#surface = surface;
    this.#pathCache = pathCache;
  }

  /** Paints the model's display list, with `shadedAreas` and `routeShapes` between its shapes and its symbols. */
  paintScene(model: PreviewModel, camera: Camera, shadedAreas: ShadedArea[], routeShapes: Shape[]): void {
    const { displayList, shipRadius } = model;
    const { context } = this.#surface;
    const weight = clamp((shipRadius * camera.scale) / FULL_WEIGHT_SHIP_RADIUS_PX, MIN_SCENE_WEIGHT, 1);
    this.#surface.setTransform(camera.origin, camera.scale, camera.ySign);
    for (const shape of displayList.shapes) this.#paintShape(shape, camera.scale, weight);
    context.globalAlpha = 0.25;
    for (const { area, color } of shadedAreas) {
      context.fillStyle = color;
      context.fill(this.#pathCache.getPath(area), "evenodd");
    }
    context.globalAlpha = 1;
    for (const shape of routeShapes) this.#paintShape(shape, camera.scale, weight);
    for (const symbol of displayList.symbols) this.#paintInstances(symbol, camera, weight);
    for (const label of displayList.labels) this.#paintLabel(label, camera);
  }

  /** Paints one instance of a symbol. `center` and `radius` are in pixels. */
  paintSymbol(shapes: Shape[], center: Point, radius: number): void {
    const scale = radius / SYMBOL_UNIT;
    const weight = clamp(radius / FULL_WEIGHT_SYMBOL_RADIUS_PX, MIN_SYMBOL_WEIGHT, 1);
    this.#surface.setTransform(center, scale);
    for (const shape of shapes) this.#paintShape(shape, scale, weight);
  }

  #paintInstances(symbol: InstancedSymbol, camera: Camera, weight: number): void {
    const { context, width, height } = this.#surface;
    const radius = Math.max(symbol.radius * camera.scale, symbol.minRadiusPx * weight, MIN_DOT_RADIUS_PX);
    const margin = MAX_SYMBOL_EXTENT * radius;
    this.#surface.setTransform(ORIGIN);
    context.fillStyle = symbol.color;
    for (const position of toPoints(symbol.positions)) {
      const { x, y } = camera.toScreen(position);
      if (x < -margin || y < -margin || x > width + margin || y > height + margin) continue;
      if (radius < DOT_THRESHOLD_PX) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      else this.paintSymbol(symbol.shapes, { x, y }, radius);
    }
  }

  #paintLabel(label: Label, camera: Camera): void {
    const { context } = this.#surface;
    this.#surface.setTransform(camera.toScreen(label), (label.fontSize * camera.scale) / REFERENCE_FONT_SIZE_PX);
    context.rotate(label.angle);
    context.font = `${REFERENCE_FONT_SIZE_PX}px Hack, 'DejaVu Sans Mono', Menlo, monospace`;
    context.fillStyle = label.color;
    context.fillText(label.text, 0, BASELINE_OFFSET * REFERENCE_FONT_SIZE_PX);
  }

  /** `scale` is that of the current transform, and `weight` multiplies the stroke width. */
  #paintShape(shape: Shape, scale: number, weight: number): void {
    const { context } = this.#surface;
    if (shape.strokeStyle === "behindFill") this.#strokeShape(shape, scale, weight);
    if (shape.fill) {
      context.fillStyle = shape.fill;
      context.fill(this.#pathCache.getPath(shape));
    }
    if (shape.strokeStyle !== "behindFill") this.#strokeShape(shape, scale, weight);
  }

  #strokeShape(shape: Shape, scale: number, weight: number): void {
    if (!shape.stroke) return;
    const { context } = this.#surface;
    context.strokeStyle = shape.stroke;
    context.lineWidth = (shape.strokeWidth * weight) / scale;
    context.setLineDash(shape.strokeStyle === "dashed" ? [DASH_LENGTH_PX / scale, DASH_LENGTH_PX / scale] : []);
    context.stroke(this.#pathCache.getPath(shape));
  }
}
