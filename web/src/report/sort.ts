// Sorts the report's rows by their data attributes.

/** Sorts the rows of `tableBody` on each click on one of `headers`. A repeated click reverses the order. */
export function enableSorting(tableBody: HTMLTableSectionElement, headers: HTMLElement[]): void {
  for (const header of headers) {
    header.addEventListener("click", () => {
      const order = getNextOrder(header);
      for (const other of headers) other.ariaSort = other === header ? order : null;
      sortRows(tableBody, header.dataset.key ?? "", order);
    });
  }
}

function getNextOrder(header: HTMLElement): string {
  if (!header.ariaSort) return header.dataset.initialOrder ?? "ascending";
  return header.ariaSort === "ascending" ? "descending" : "ascending";
}

function sortRows(tableBody: HTMLTableSectionElement, key: string, order: string): void {
  // Numeric collation sorts the finding counts "10 0 0" after "9 5 5".
  const { compare } = new Intl.Collator("en", { numeric: true });
  const sign = order === "ascending" ? 1 : -1;
  const rows = [...tableBody.rows].sort((a, b) => sign * compare(a.dataset[key] ?? "", b.dataset[key] ?? ""));
  tableBody.append(...rows);
}
