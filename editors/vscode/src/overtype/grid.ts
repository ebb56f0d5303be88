/** Locates the grid of a block map. A keystroke cannot wait for the server, so this reads the text itself. */

export interface Grid {
  /** The line index of the first row. */
  startLine: number;
  /** The line index after the last row. */
  endLine: number;
  /** The value of `mapWidth`, or `medianRowLength` if the map does not set it. */
  width: number;
  medianRowLength: number;
}

const GRID_HEADER = /^\s*map\s*data\s*:\s*(?:\\override:\s*)?\\multiline:([^#]*)/i;
const WIDTH_OPTION = /^\s*map\s*width\s*:\s*(?:\\override:\s*)?(\d+)/i;

/** Returns the grid that has a row at `lineIndex`. */
export function findGrid(lines: readonly string[], lineIndex: number): Grid | undefined {
  const headerLine = lines.findLastIndex((line, index) => index < lineIndex && GRID_HEADER.test(line));
  const delimiter = GRID_HEADER.exec(lines[headerLine] ?? "")?.[1]?.trim();
  if (!delimiter) {
    return undefined;
  }
  const startLine = headerLine + 1;
  const endLine = findEndLine(lines, startLine, delimiter);
  if (lineIndex >= endLine) {
    return undefined;
  }
  const medianRowLength = computeMedianLength(lines.slice(startLine, endLine));
  return { startLine, endLine, width: findMapWidth(lines) ?? medianRowLength, medianRowLength };
}

/** Without its `delimiter`, a grid ends at the next option or at the last line break. */
function findEndLine(lines: readonly string[], startLine: number, delimiter: string): number {
  const delimiterLine = lines.findIndex((line, index) => index >= startLine && line.trim() === delimiter);
  if (delimiterLine >= 0) {
    return delimiterLine;
  }
  const optionLine = lines.findIndex((line, index) => index >= startLine && line.includes(":"));
  return optionLine >= 0 ? optionLine : lines.length - 1;
}

function findMapWidth(lines: readonly string[]): number | undefined {
  const digits = WIDTH_OPTION.exec(lines.findLast((line) => WIDTH_OPTION.test(line)) ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function computeMedianLength(rows: readonly string[]): number {
  const lengths = rows.map((row) => row.length).sort((left, right) => left - right);
  return lengths[Math.floor((lengths.length - 1) / 2)] ?? 0;
}
