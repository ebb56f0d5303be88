// Generated from the Rust types. To update: UPDATE_DOCS=1 cargo test typescript

export const BASELINE_OFFSET = 0.36;
export const DASH_LENGTH_PX = 5;
export const SYMBOL_UNIT = 100;
export const MARKER_RADIUS_PX = 14;
export const DOT_THRESHOLD_PX = 1.5;
export const MIN_DOT_RADIUS_PX = 0.4;
export const FULL_WEIGHT_SHIP_RADIUS_PX = 1.5;
export const MIN_SCENE_WEIGHT = 0.6;
export const FULL_WEIGHT_SYMBOL_RADIUS_PX = 7;
export const MIN_SYMBOL_WEIGHT = 0.5;

export type StrokeStyle = "solid" | "dashed" | "behindFill";

/**
 * A path with a fill, a stroke or both.
 */
export type Shape = { path: string,
/**
 * Applied with the nonzero winding rule.
 */
fill: string | null, stroke: string | null,
/**
 * In pixels, independent of the scale.
 */
strokeWidth: number, strokeStyle: StrokeStyle, };

/**
 * A symbol that is defined once and drawn at each of several positions.
 */
export type InstancedSymbol = {
/**
 * The y axis points down, and a length of `SYMBOL_UNIT` is scaled to `radius`.
 */
shapes: Array<Shape>, radius: number,
/**
 * The lower bound of the projected radius.
 */
minRadiusPx: number,
/**
 * The color of the dot that replaces the shapes at small scales.
 */
color: string,
/**
 * Serialized as `[x0, y0, x1, y1, ...]`.
 */
positions: Array<number>, };

/**
 * One line of monospaced text. `x` and `y` are the midpoint of its left edge.
 */
export type Label = { text: string, x: number, y: number, fontSize: number,
/**
 * In radians, clockwise on the screen.
 */
angle: number, color: string, };

/**
 * Drawing primitives in paint order: shapes, then symbols, then labels.
 */
export type DisplayList = { shapes: Array<Shape>, symbols: Array<InstancedSymbol>, labels: Array<Label>, };

/**
 * The name, count and icon of one kind of object or terrain.
 */
export type LegendEntry = { name: string,
/**
 * Absent for terrain, which is not counted.
 */
count: number | null,
/**
 * Extends at most `SYMBOL_UNIT` from the origin along each axis.
 */
icon: Array<Shape>, };

/**
 * Each team's territory, routes and scoring trip, to be painted between a scene's terrain and its symbols.
 */
export type RouteOverlay = {
/**
 * In scene units and paint order.
 */
shapes: Array<Shape>, legend: Array<LegendEntry>, };

/**
 * The numbers of objects that one team owns.
 */
export type TeamCounts = {
/**
 * Absent in the entry for objects that belong to no team.
 */
team: number | null, name: string, color: string, spawnCount: number, defenseCount: number, objectiveCount: number, };

/**
 * A zero-based position in the map's text.
 */
export type Position = {
/**
 * The line index.
 */
line: number,
/**
 * The offset in the line, in the host's position encoding.
 */
character: number, };

/**
 * A range of the map's text.
 */
export type TextRange = { start: Position, end: Position, };

export type Bounds = { minX: number, minY: number, maxX: number, maxY: number, };

/**
 * The geometry and source text of an object, a wall or a link's destination.
 */
export type HitTarget = { name: string,
/**
 * `[x0, y0, x1, y1, ...]` of a circle's center, a polyline or a polygon.
 */
coordinates: Array<number>,
/**
 * Zero unless the target is a circle.
 */
radius: number, isClosed: boolean, range: TextRange, };

/**
 * The name of a block type, and the characters that denote it.
 */
export type BlockName = { characters: string, name: string, };

/**
 * The blocks of a grid map. The page derives their hit targets on demand.
 */
export type BlockGrid = { width: number, height: number,
/**
 * The number of blocks that the game adds to the left of each row's text.
 */
margin: number,
/**
 * One ASCII character per block, top row first.
 */
cells: string,
/**
 * The text of each row. Absent for a row that the game adds.
 */
rows: Array<TextRange | null>, names: Array<BlockName>, };

export type FindingMarker = { rule: string, message: string, color: string, start: Position,
/**
 * `[x0, y0, x1, y1, ...]` of a point or a polyline. Empty if the finding has no position in the scene.
 */
coordinates: Array<number>, };

/**
 * The area that the ships of one team can reach.
 */
export type ReachableArea = { team: number | null,
/**
 * Filled with the even-odd rule.
 */
path: string, };

/**
 * Everything that the page displays for one revision of a map. Coordinates are in scene units.
 */
export type PreviewModel = {
/**
 * Identifies the map. The page resets its camera when this changes.
 */
file: string, title: string, summary: string, isYUp: boolean, shipRadius: number, bounds: Bounds, displayList: DisplayList, legend: Array<LegendEntry>, teamCounts: Array<TeamCounts>,
/**
 * Ordered from back to front.
 */
hitTargets: Array<HitTarget>, grid: BlockGrid | null,
/**
 * Ordered by descending severity.
 */
findings: Array<FindingMarker>, reachableAreas: Array<ReachableArea>, };

/**
 * The response to a poll.
 */
export type PreviewUpdate = {
/**
 * The relative URL of the next poll.
 */
next: string,
/**
 * The editor's cursor, if the host has reported one.
 */
cursor: Position | null,
/**
 * The reason why the latest revision has no model. The page keeps the previous model.
 */
error: string | null,
/**
 * Absent if the page already has the latest model.
 */
model: PreviewModel | null, };

/**
 * The response to the page's request for routes.
 */
export type RouteUpdate = { overlay: RouteOverlay,
/**
 * The reason why `overlay` is empty, if it is.
 */
note: string | null, };
