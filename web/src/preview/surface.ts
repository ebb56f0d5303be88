import type { Point } from "./geometry.ts";

/** A cleared canvas at the device's resolution, with dimensions in CSS pixels. */
export class Surface {
  readonly context: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;

  constructor(canvas: HTMLCanvasElement, width = canvas.clientWidth, height = canvas.clientHeight) {
    const deviceWidth = Math.round(width * devicePixelRatio);
    const deviceHeight = Math.round(height * devicePixelRatio);
    if (canvas.width !== deviceWidth || canvas.height !== deviceHeight) {
      canvas.width = deviceWidth;
      canvas.height = deviceHeight;
    }
    const context = canvas.getContext("2d");
    if (!context) throw new Error("the canvas has no 2D rendering context");
    context.reset();
    context.lineJoin = "round";
    this.context = context;
    this.width = width;
    this.height = height;
  }

  /** Sets the origin, in CSS pixels, and the scale of subsequent drawing. A `ySign` of -1 flips the y axis. */
  setTransform(origin: Point, scale = 1, ySign = 1): void {
    const ratio = devicePixelRatio;
    this.context.setTransform(scale * ratio, 0, 0, scale * ySign * ratio, origin.x * ratio, origin.y * ratio);
  }
}
