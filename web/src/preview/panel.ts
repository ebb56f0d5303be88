// Fills the side panel with the title, team counts, findings and legend.

import { createElement, queryElement } from "../dom.ts";
import type { FindingMarker, LegendEntry, PreviewModel, RouteUpdate, TeamCounts } from "./model.ts";
import { Painter } from "./painter.ts";
import { PathCache } from "./path-cache.ts";
import { Surface } from "./surface.ts";

const MAX_TEAM_ROW_COUNT = 100;
const ICON_SIZE_PX = 20;
const ICON_RADIUS_PX = 8;

type FindingHandler = (marker: FindingMarker) => void;

/** Replaces the panel's content. `onSelectFinding` is called when a finding is clicked. */
export function updatePanel(model: PreviewModel, onSelectFinding: FindingHandler): void {
  const { findings } = model;
  document.title = `${model.title} · maplint`;
  setChildren("#title", [model.title]);
  setChildren("#summary", [model.summary]);
  setChildren("#team-counts", model.teamCounts.slice(0, MAX_TEAM_ROW_COUNT).map(createTeamRow));
  setChildren("#findings-heading", [findings.length > 0 ? `Findings (${findings.length})` : "No findings"]);
  const findingItems = findings.map((marker) => createFindingItem(marker, onSelectFinding));
  setChildren("#findings", findingItems);
  setChildren("#legend", model.legend.map(createLegendItem));
}

/** Shows the legend or the note of `update` below the route toggle. `null` clears it. */
export function updateRouteLegend(update: RouteUpdate | null): void {
  const items = update?.overlay.legend.map(createLegendItem) ?? [];
  if (update?.note) items.push(createElement("li", createMutedText(update.note)));
  setChildren("#route-legend", items);
}

function setChildren(selector: string, children: (Node | string)[]): void {
  queryElement(selector, HTMLElement).replaceChildren(...children);
}

function createMutedText(text: string): HTMLElement {
  const span = createElement("span", text);
  span.className = "muted";
  return span;
}

function createTeamRow({ name, color, spawnCount, defenseCount, objectiveCount }: TeamCounts): HTMLElement {
  const bullet = createElement("span", "● ");
  bullet.style.color = color;
  const cells = [spawnCount, defenseCount, objectiveCount].map((count) => createElement("td", `${count}`));
  return createElement("tr", createElement("th", bullet, name), ...cells);
}

function createFindingItem(marker: FindingMarker, onSelect: FindingHandler): HTMLElement {
  const location = createMutedText(`${marker.rule} · line ${marker.start.line + 1}`);
  const button = createElement("button", createElement("span", marker.message), location);
  button.style.borderColor = marker.color;
  button.addEventListener("click", () => onSelect(marker));
  return createElement("li", button);
}

function createLegendItem({ name, count, icon }: LegendEntry): HTMLElement {
  const canvas = createElement("canvas");
  const painter = new Painter(new Surface(canvas, ICON_SIZE_PX, ICON_SIZE_PX), new PathCache());
  painter.paintSymbol(icon, { x: ICON_SIZE_PX / 2, y: ICON_SIZE_PX / 2 }, ICON_RADIUS_PX);
  return createElement("li", canvas, name, createMutedText(`${count ?? ""}`));
}
