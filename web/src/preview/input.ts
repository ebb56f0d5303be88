// Translates pointer, wheel, keyboard and toolbar events to operations on the view.

import { queryElement } from "../dom.ts";
import { clamp, measureDistance, type Point } from "./geometry.ts";
import type { MapView } from "./map-view.ts";
import type { Position } from "./model.ts";

/** The pointer movement above which a press is a drag and not a click. */
const DRAG_THRESHOLD_PX = 5;
const ZOOM_FACTOR = 1.5;
const PAN_STEP_PX = 60;
/** The wheel delta that doubles the scale. */
const WHEEL_DELTA_PER_DOUBLING = 300;
const MAX_WHEEL_DELTA = 150;
/** A touchpad pinch is reported as small wheel deltas with `ctrlKey`. */
const PINCH_MULTIPLIER = 5;

/** A press of the primary button. */
interface Press {
  screenPoint: Point;
  scenePoint: Point;
  isDrag: boolean;
}

/** Binds hovering, dragging and the wheel. `onClick` receives the text position of a clicked target or marker. */
export function bindPointer(view: MapView, onClick: (position: Position) => void): void {
  const canvas = view.overlayCanvas;
  let press: Press | undefined;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const screenPoint = getScreenPoint(event);
    press = { screenPoint, scenePoint: view.toScene(screenPoint), isDrag: false };
    view.setPointer(screenPoint, false);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const screenPoint = getScreenPoint(event);
    if (press) press.isDrag ||= measureDistance(press.screenPoint, screenPoint) > DRAG_THRESHOLD_PX;
    if (press?.isDrag) view.moveCamera(press.scenePoint, screenPoint);
    view.setPointer(screenPoint, press?.isDrag ?? false);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!press) return;
    const { target, markers } = view.findHover();
    const position = target?.range.start ?? markers[0]?.start;
    if (position) onClick(position);
    press = undefined;
    view.setPointer(getScreenPoint(event), false);
  });
  canvas.addEventListener("pointerleave", () => {
    press = undefined;
    view.setPointer(undefined, false);
  });
  canvas.addEventListener("wheel", (event) => handleWheel(view, event), { passive: false });
}

/** Binds the keyboard shortcuts and the toolbar buttons. */
export function bindCommands(view: MapView): void {
  const zoomIn = () => view.zoomBy(ZOOM_FACTOR);
  const zoomOut = () => view.zoomBy(1 / ZOOM_FACTOR);
  const fitScene = () => view.enableAutoFit();
  const commandByKey: Record<string, () => void> = {
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    "0": fitScene,
    ArrowLeft: () => view.panBy(-PAN_STEP_PX, 0),
    ArrowRight: () => view.panBy(PAN_STEP_PX, 0),
    ArrowUp: () => view.panBy(0, -PAN_STEP_PX),
    ArrowDown: () => view.panBy(0, PAN_STEP_PX),
  };
  addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLSelectElement || event.ctrlKey || event.metaKey || event.altKey) return;
    commandByKey[event.key]?.();
  });
  queryElement("#zoom-in", HTMLButtonElement).addEventListener("click", zoomIn);
  queryElement("#zoom-out", HTMLButtonElement).addEventListener("click", zoomOut);
  queryElement("#fit", HTMLButtonElement).addEventListener("click", fitScene);
}

function handleWheel(view: MapView, event: WheelEvent): void {
  event.preventDefault();
  const delta = clamp(-event.deltaY * (event.ctrlKey ? PINCH_MULTIPLIER : 1), -MAX_WHEEL_DELTA, MAX_WHEEL_DELTA);
  view.zoomBy(2 ** (delta / WHEEL_DELTA_PER_DOUBLING), getScreenPoint(event));
}

function getScreenPoint(event: MouseEvent): Point {
  return { x: event.offsetX, y: event.offsetY };
}
