// Hides the report's rows that do not match the filter controls.

import { queryElement } from "../dom.ts";

interface IndexedRow {
  element: HTMLTableRowElement;
  /** The lowercase title, author, path and rule names. */
  searchText: string;
}

/** The values of the controls. An empty string matches every row. */
interface Filter {
  searchTerms: string[];
  game: string;
  mode: string;
  minPlayerCount: string;
  /** Space-separated values of `data-severity`. */
  severities: string;
}

/** Filters the rows of `tableBody` whenever a control changes. */
export function enableFiltering(tableBody: HTMLTableSectionElement): void {
  const rows = [...tableBody.rows].map(indexRow);
  addEventListener("input", () => applyFilter(rows));
  // The browser may restore the control values of an earlier visit.
  addEventListener("pageshow", () => applyFilter(rows));
}

function indexRow(element: HTMLTableRowElement): IndexedRow {
  const nameParts = Array.from(element.cells[1]?.children ?? [], (child) => child.textContent);
  return { element, searchText: [...nameParts, element.dataset.rules].join(" ").toLowerCase() };
}

function applyFilter(rows: IndexedRow[]): void {
  const filter = readFilter();
  for (const row of rows) row.element.hidden = !matchesFilter(row, filter);
  const visibleCount = rows.filter((row) => !row.element.hidden).length;
  queryElement("#visible-count", HTMLOutputElement).value = `${visibleCount} shown`;
}

function readFilter(): Filter {
  return {
    searchTerms: queryElement("#query", HTMLInputElement).value.toLowerCase().split(/\s+/),
    game: queryElement("#game", HTMLSelectElement).value,
    mode: queryElement("#mode", HTMLSelectElement).value,
    minPlayerCount: queryElement("#players", HTMLInputElement).value,
    severities: queryElement("#severity", HTMLSelectElement).value,
  };
}

function matchesFilter({ element: { dataset }, searchText }: IndexedRow, filter: Filter): boolean {
  return (
    filter.searchTerms.every((term) => searchText.includes(term)) &&
    (!filter.game || dataset.game === filter.game) &&
    (!filter.mode || dataset.mode === filter.mode) &&
    (!filter.minPlayerCount || Number(dataset.players) >= Number(filter.minPlayerCount)) &&
    (!filter.severities || filter.severities.split(" ").includes(dataset.severity ?? ""))
  );
}
