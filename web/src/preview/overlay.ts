// Paints finding markers and highlights.

import type { Camera } from "./camera.ts";
import { ORIGIN, type Point, toPoints } from "./geometry.ts";
import { DASH_LENGTH_PX, type FindingMarker, type HitTarget, MARKER_RADIUS_PX } from "./model.ts";
import type { Surface } from "./surface.ts";

const STROKE_WIDTH_PX = 2;
const MIN_HIGHLIGHT_RADIUS_PX = 8;
const ARROWHEAD_PATH = "M-10-6L0 0-10 6";

/** Paints a circle at the marker's first point, and a dashed arrow along any others. */
export function paintMarker(surface: Surface, camera: Camera, marker: FindingMarker): void {
  const { context } = surface;
  const points = toPoints(marker.coordinates).map((point) => camera.toScreen(point));
  const [start] = points;
  if (!start) return;
  surface.setTransform(ORIGIN);
  context.strokeStyle = marker.color;
  context.lineWidth = STROKE_WIDTH_PX;
  context.stroke(buildCircle(start, MARKER_RADIUS_PX));

  const [previous, end] = points.slice(-2);
  if (!previous || !end) return;
  context.setLineDash([DASH_LENGTH_PX, DASH_LENGTH_PX]);
  context.stroke(buildPolyline(points));
  context.setLineDash([]);
  surface.setTransform(end);
  context.rotate(Math.atan2(end.y - previous.y, end.x - previous.x));
  context.stroke(new Path2D(ARROWHEAD_PATH));
}

/** Outlines `targets`, and tints circles and polygons. `color` has the form `#rrggbb`. */
export function paintHighlights(surface: Surface, camera: Camera, targets: HitTarget[], color: string): void {
  const { context } = surface;
  surface.setTransform(ORIGIN);
  context.strokeStyle = color;
  context.fillStyle = `${color}30`;
  context.lineWidth = STROKE_WIDTH_PX;
  for (const target of targets) {
    const points = toPoints(target.coordinates).map((point) => camera.toScreen(point));
    const center = points.length === 1 ? points[0] : undefined;
    const radius = Math.max(target.radius * camera.scale * 1.3 + 2, MIN_HIGHLIGHT_RADIUS_PX);
    const path = center ? buildCircle(center, radius) : buildPolyline(points);
    if (target.isClosed) path.closePath();
    if (target.isClosed || center) context.fill(path);
    context.stroke(path);
  }
}

function buildCircle(center: Point, radius: number): Path2D {
  const path = new Path2D();
  path.arc(center.x, center.y, radius, 0, 2 * Math.PI);
  return path;
}

function buildPolyline(points: Point[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}
