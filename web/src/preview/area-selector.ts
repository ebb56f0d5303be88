import { queryElement } from "../dom.ts";
import type { PreviewModel, TeamCounts } from "./model.ts";
import type { ShadedArea } from "./painter.ts";

const NO_TEAM_COLOR = "#5fe07a";

/** The control that selects the team whose reachable area is shaded. */
export class AreaSelector {
  readonly element = queryElement("#reachable-area", HTMLSelectElement);

  clearSelection(): void {
    this.element.value = "";
  }

  /** Lists the teams of `model`. The selected option is kept, because an edit may remove its team only briefly. */
  updateOptions(model: PreviewModel): void {
    const labelByValue = new Map([["", "Hidden"]]);
    const selected = this.element.selectedOptions[0];
    if (selected) labelByValue.set(selected.value, selected.text);
    for (const { team } of model.reachableAreas) {
      labelByValue.set(String(team), findTeam(model, team)?.name ?? "everyone");
    }
    const selectedValue = this.element.value;
    const options = Array.from(
      labelByValue,
      ([value, label]) => new Option(label, value, false, value === selectedValue),
    );
    options.sort((a, b) => a.value.localeCompare(b.value, "en", { numeric: true }));
    this.element.replaceChildren(...options);
  }

  getSelectedAreas(model: PreviewModel): ShadedArea[] {
    const areas = model.reachableAreas.filter(({ team }) => String(team) === this.element.value);
    return areas.map((area) => ({ area, color: findTeam(model, area.team)?.color ?? NO_TEAM_COLOR }));
  }
}

function findTeam(model: PreviewModel, team: number | null): TeamCounts | undefined {
  return team === null ? undefined : model.teamCounts.find((counts) => counts.team === team);
}
