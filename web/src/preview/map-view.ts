import { queryElement } from "../dom.ts";
import type { AreaSelector } from "./area-selector.ts";
import { Camera } from "./camera.ts";
import { clamp, ORIGIN, type Point, toPoints } from "./geometry.ts";
import { comparePositions, findMarkersAtPoint, findTargetAtPoint, findTargetsAtCursor } from "./hit-test.ts";
import { type HitTarget, MARKER_RADIUS_PX, type Position, type PreviewModel } from "./model.ts";
import { paintHighlights, paintMarker } from "./overlay.ts";
import { Painter } from "./painter.ts";
import { PathCache } from "./path-cache.ts";
import type { RouteToggle } from "./route-toggle.ts";
import { Surface } from "./surface.ts";
import { type Hover, updateCoordinates, updateTooltip } from "./tooltip.ts";

const HIT_TOLERANCE_PX = 5;
const MAX_SHIP_RADIUS_PX = 100;
/** Below this size, the block at the cursor also gets a circle. */
const MIN_VISIBLE_BLOCK_SIZE_PX = 10;
const CURSOR_COLOR = "#ffffff";
const HOVER_COLOR = "#7ea0ff";

/** Owns the view state, and repaints the canvases when it changes. */
export class MapView {
  /** Markers and highlights have a separate canvas, because the scene is slow to paint. */
  readonly overlayCanvas = queryElement("#overlay", HTMLCanvasElement);
  readonly #sceneCanvas = queryElement("#map", HTMLCanvasElement);
  readonly #camera = new Camera();
  readonly #pathCache = new PathCache();
  readonly #areaSelector: AreaSelector;
  readonly #routeToggle: RouteToggle;
  #model: PreviewModel | undefined;
  #cursor: Position | undefined;
  #pointer: Point | undefined;
  #isDragging = false;
  /** Whether the camera keeps the whole scene in view. Panning or zooming turns this off. */
  #isAutoFitEnabled = true;
  #isSceneDirty = true;
  #isFrameRequested = false;

  constructor(areaSelector: AreaSelector, routeToggle: RouteToggle) {
    this.#areaSelector = areaSelector;
    this.#routeToggle = routeToggle;
    routeToggle.addEventListener("change", () => this.#invalidateScene());
    areaSelector.element.addEventListener("change", () => this.#invalidateScene());
    new ResizeObserver(() => this.#invalidateScene()).observe(this.overlayCanvas);
  }

  /** Displays `model`. The camera, cursor and selected area are kept if it is a revision of the same file. */
  setModel(model: PreviewModel): void {
    if (model.file !== this.#model?.file) {
      this.#isAutoFitEnabled = true;
      this.#cursor = undefined;
      this.#areaSelector.clearSelection();
    }
    this.#model = model;
    this.#camera.ySign = model.isYUp ? -1 : 1;
    this.#areaSelector.updateOptions(model);
    this.#invalidateScene();
  }

  /** Highlights the targets at the editor's `cursor`. */
  setCursor(cursor: Position): void {
    if (this.#cursor && comparePositions(this.#cursor, cursor) === 0) return;
    this.#cursor = cursor;
    // With the pointer on the canvas, the cause is a click on a visible target, whose vertices may all be off screen.
    if (this.#model && !this.#pointer) {
      this.panIntoView(findTargetsAtCursor(this.#model, cursor).flatMap((target) => target.coordinates));
    }
    this.#requestFrame();
  }

  /** Sets the pointer's screen position, which is `undefined` outside the canvas. A drag suppresses hovering. */
  setPointer(pointer: Point | undefined, isDragging: boolean): void {
    this.#pointer = pointer;
    this.#isDragging = isDragging;
    this.#requestFrame();
  }

  findHover(): Hover {
    if (!this.#model || !this.#pointer || this.#isDragging) return { target: undefined, markers: [] };
    const point = this.toScene(this.#pointer);
    const { scale } = this.#camera;
    return {
      target: findTargetAtPoint(this.#model, point, HIT_TOLERANCE_PX / scale),
      markers: findMarkersAtPoint(this.#model, point, MARKER_RADIUS_PX / scale),
    };
  }

  toScene(screenPoint: Point): Point {
    return this.#camera.toScene(screenPoint);
  }

  /** Displays `scenePoint` at `screenPoint`. */
  moveCamera(scenePoint: Point, screenPoint: Point, scale = this.#camera.scale): void {
    this.#isAutoFitEnabled = false;
    this.#camera.alignPoints(scenePoint, screenPoint, scale);
    this.#invalidateScene();
  }

  /** Multiplies the scale by `factor`, and keeps the screen position `anchor` fixed. */
  zoomBy(factor: number, anchor = this.#getScreenCenter()): void {
    if (!this.#model) return;
    const fitScale = this.#computeFitScale(this.#model);
    const maxScale = Math.max(MAX_SHIP_RADIUS_PX / this.#model.shipRadius, fitScale);
    this.moveCamera(this.toScene(anchor), anchor, clamp(this.#camera.scale * factor, fitScale / 4, maxScale));
  }

  /** Moves the camera by `x` and `y` pixels. */
  panBy(x: number, y: number): void {
    this.moveCamera(this.toScene({ x, y }), ORIGIN);
  }

  /** Centers the first point of `coordinates` if none of them is on screen. */
  panIntoView(coordinates: number[]): void {
    const points = toPoints(coordinates);
    const [first] = points;
    if (this.#isAutoFitEnabled || !first || points.some((point) => this.#isOnScreen(point))) return;
    this.moveCamera(first, this.#getScreenCenter());
  }

  enableAutoFit(): void {
    this.#isAutoFitEnabled = true;
    this.#invalidateScene();
  }

  #isOnScreen(scenePoint: Point): boolean {
    const { x, y } = this.#camera.toScreen(scenePoint);
    return x > 0 && y > 0 && x < this.overlayCanvas.clientWidth && y < this.overlayCanvas.clientHeight;
  }

  #getScreenCenter(): Point {
    return { x: this.overlayCanvas.clientWidth / 2, y: this.overlayCanvas.clientHeight / 2 };
  }

  #computeFitScale({ bounds }: PreviewModel): number {
    const { clientWidth, clientHeight } = this.overlayCanvas;
    return Math.min(clientWidth / (bounds.maxX - bounds.minX), clientHeight / (bounds.maxY - bounds.minY));
  }

  #invalidateScene(): void {
    this.#isSceneDirty = true;
    this.#requestFrame();
  }

  #requestFrame(): void {
    if (this.#isFrameRequested) return;
    this.#isFrameRequested = true;
    requestAnimationFrame(() => this.#paintFrame());
  }

  #paintFrame(): void {
    this.#isFrameRequested = false;
    const model = this.#model;
    if (!model || this.overlayCanvas.clientWidth === 0 || this.overlayCanvas.clientHeight === 0) return;
    if (this.#isAutoFitEnabled) {
      const { minX, minY, maxX, maxY } = model.bounds;
      const center = { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
      this.#camera.alignPoints(center, this.#getScreenCenter(), this.#computeFitScale(model));
    }
    if (this.#isSceneDirty) {
      const painter = new Painter(new Surface(this.#sceneCanvas), this.#pathCache);
      painter.paintScene(model, this.#camera, this.#areaSelector.getSelectedAreas(model), this.#routeToggle.shapes);
      this.#isSceneDirty = false;
    }
    const cursorTargets = this.#cursor ? findTargetsAtCursor(model, this.#cursor) : [];
    const hover = this.findHover();
    this.#paintOverlay(model, cursorTargets, hover);
    updateTooltip(hover, this.#pointer, this.overlayCanvas);
    updateCoordinates(this.#pointer && this.toScene(this.#pointer), model.grid !== null);
    // Browser tests wait for these attributes.
    document.body.dataset.ready = "";
    document.body.dataset.lit = cursorTargets[0]?.name ?? "";
  }

  #paintOverlay(model: PreviewModel, cursorTargets: HitTarget[], hover: Hover): void {
    const surface = new Surface(this.overlayCanvas);
    const camera = this.#camera;
    for (const marker of model.findings.toReversed()) paintMarker(surface, camera, marker);
    paintHighlights(surface, camera, cursorTargets, CURSOR_COLOR);
    if (model.grid && camera.scale < MIN_VISIBLE_BLOCK_SIZE_PX) {
      paintHighlights(surface, camera, cursorTargets.map(toBlockCenter), CURSOR_COLOR);
    }
    if (hover.target) paintHighlights(surface, camera, [hover.target], HOVER_COLOR);
  }
}

/** Replaces a block's square, which starts at its lower left corner, with its center. */
function toBlockCenter(block: HitTarget): HitTarget {
  return { ...block, coordinates: block.coordinates.slice(0, 2).map((coordinate) => coordinate + 0.5) };
}
