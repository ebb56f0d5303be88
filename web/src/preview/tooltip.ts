// Displays what is under the pointer, and the pointer's scene coordinates.

import { queryElement } from "../dom.ts";
import { clamp, type Point } from "./geometry.ts";
import type { FindingMarker, HitTarget } from "./model.ts";

const MAX_MESSAGE_COUNT = 3;
const RIGHT_OFFSET_PX = 14;
const BELOW_OFFSET_PX = 18;
const ABOVE_OFFSET_PX = 10;

/** The target and the markers under the pointer. */
export interface Hover {
  target: HitTarget | undefined;
  markers: FindingMarker[];
}

/** Describes `hover` next to `pointer`, within `container`. The style sheet hides an empty tooltip. */
export function updateTooltip({ target, markers }: Hover, pointer: Point | undefined, container: HTMLElement): void {
  const tooltip = queryElement("#tooltip", HTMLElement);
  const lines = markers.slice(0, MAX_MESSAGE_COUNT).map((marker) => marker.message);
  if (target) lines.unshift(`${target.name} · line ${target.range.start.line + 1}`);
  tooltip.textContent = lines.join("\n");
  if (!pointer) return;
  const fitsBelow = pointer.y + BELOW_OFFSET_PX + tooltip.offsetHeight < container.clientHeight;
  tooltip.style.left = `${clamp(pointer.x + RIGHT_OFFSET_PX, 0, container.clientWidth - tooltip.offsetWidth)}px`;
  const top = fitsBelow ? pointer.y + BELOW_OFFSET_PX : pointer.y - ABOVE_OFFSET_PX - tooltip.offsetHeight;
  tooltip.style.top = `${top}px`;
}

/** Displays `point`, as block indices if `isGrid` is true. */
export function updateCoordinates(point: Point | undefined, isGrid: boolean): void {
  const element = queryElement("#coordinates", HTMLElement);
  if (!point) element.textContent = "";
  else if (isGrid) element.textContent = `block ${Math.floor(point.x)}, ${Math.floor(point.y)}`;
  else element.textContent = `${Math.round(point.x)}, ${Math.round(point.y)}`;
}
