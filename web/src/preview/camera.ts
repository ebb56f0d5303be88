import { ORIGIN, type Point } from "./geometry.ts";

/** The transformation between scene units and CSS pixels. */
export class Camera {
  /** The screen position of the scene's origin. */
  origin = ORIGIN;
  /** Pixels per scene unit. */
  scale = 1;
  /** -1 if the scene's y axis points up, otherwise 1. */
  ySign = 1;

  toScreen({ x, y }: Point): Point {
    return { x: this.origin.x + x * this.scale, y: this.origin.y + y * this.scale * this.ySign };
  }

  toScene({ x, y }: Point): Point {
    return { x: (x - this.origin.x) / this.scale, y: ((y - this.origin.y) / this.scale) * this.ySign };
  }

  /** Sets the scale, and translates so that `scenePoint` is displayed at `screenPoint`. */
  alignPoints(scenePoint: Point, screenPoint: Point, scale: number): void {
    this.scale = scale;
    this.origin = { x: screenPoint.x - scenePoint.x * scale, y: screenPoint.y - scenePoint.y * scale * this.ySign };
  }
}
