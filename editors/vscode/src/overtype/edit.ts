/** The effect of one cursor's edit in overtype mode. */

import { findGrid, type Grid } from "./grid.ts";

export interface Position {
  readonly line: number;
  readonly character: number;
}

/** Replaces the range from `start` to `end` with `text`, whose line breaks are LF. */
export interface Edit {
  readonly start: Position;
  readonly end: Position;
  readonly text: string;
}

export interface EditResult {
  readonly cursor: Position;
  /** The new position of the character that was at the end of the edit's range. */
  readonly suffixStart: Position;
}

/** Applies `edit` to `lines` in place, overwriting if it is inside a grid. */
export function applyOvertypeEdit(lines: string[], edit: Edit): EditResult {
  const { start, end, text } = edit;
  const grid = findGrid(lines, start.line);
  if (!grid || end.line >= grid.endLine || changesRowCount(lines, edit, grid)) {
    const cursor = applyInsertEdit(lines, edit);
    return { cursor, suffixStart: cursor };
  }
  const suffixLength = getLine(lines, end.line).length - end.character;
  blankRange(lines, edit, grid);
  const suffixStart = { line: end.line, character: getLine(lines, end.line).length - suffixLength };
  if (text === "\n") {
    return { cursor: { line: start.line + 1, character: 0 }, suffixStart };
  }
  return { cursor: writeRectangle(lines, start, text.replace(/\n$/, "").split("\n"), grid), suffixStart };
}

/** Applies `edit` to `lines` in place, as the editor does in insert mode. Returns the new cursor position. */
export function applyInsertEdit(lines: string[], edit: Edit): Position {
  const { start, end, text } = edit;
  const prefix = getLine(lines, start.line).slice(0, start.character);
  const suffix = getLine(lines, end.line).slice(end.character);
  const followingLines = lines.splice(start.line).slice(end.line - start.line + 1);
  for (const line of [...(prefix + text + suffix).split("\n"), ...followingLines]) {
    lines.push(line);
  }
  return getEndPosition(start, text);
}

/** Returns the position after `text` when it is inserted at `start`. */
export function getEndPosition(start: Position, text: string): Position {
  const lineBreakCount = text.split("\n").length - 1;
  const character = lineBreakCount === 0 ? start.character + text.length : text.length - text.lastIndexOf("\n") - 1;
  return { line: start.line + lineBreakCount, character };
}

export function getLine(lines: readonly string[], index: number): string {
  return lines[index] ?? "";
}

/** Whether `edit` adds or removes whole rows, splits a row that is too long, or joins the halves of a split row. */
function changesRowCount(lines: readonly string[], { start, end, text }: Edit, grid: Grid): boolean {
  if (start.character === 0 && end.character === 0 && (text === "" || text.endsWith("\n"))) {
    return true;
  }
  const rowLength = getLine(lines, start.line).length;
  const startsAtRowEnd = start.character >= rowLength;
  if (start.line === end.line) {
    return (startsAtRowEnd && text.startsWith("\n")) || (text === "\n" && rowLength > getAlignedLength(grid));
  }
  const deletesLineBreak = text === "" && startsAtRowEnd && end.line === start.line + 1 && end.character === 0;
  const nextRowLength = getLine(lines, end.line).length;
  return deletesLineBreak && (rowLength === 0 || nextRowLength === 0 || rowLength + nextRowLength === grid.width);
}

/** If most rows are longer than `grid.width`, a row of their length is aligned and shrinks only at its end. */
function getAlignedLength(grid: Grid): number {
  return Math.max(grid.width, grid.medianRowLength);
}

/** Replaces the range of `edit` with spaces. A row that is too long loses its excess length instead. */
function blankRange(lines: string[], { start, end, text }: Edit, grid: Grid): void {
  for (let index = start.line; index <= end.line; index++) {
    const row = getLine(lines, index);
    const startColumn = index === start.line ? Math.min(start.character, row.length) : 0;
    const endColumn = index === end.line ? Math.min(end.character, row.length) : row.length;
    const deletedLength = endColumn - startColumn;
    const insertedLength = index === start.line ? Math.min(text.length, deletedLength) : 0;
    const minLength = endColumn === row.length ? grid.width : getAlignedLength(grid);
    const excessLength = Math.max(row.length - minLength, 0);
    const spaces = " ".repeat(Math.max(deletedLength - excessLength, insertedLength));
    lines[index] = row.slice(0, startColumn) + spaces + row.slice(endColumn);
  }
}

/** Writes `segments` on consecutive rows from `start`. Rows are extended and added as needed, so no text is dropped. */
function writeRectangle(lines: string[], start: Position, segments: string[], grid: Grid): Position {
  let cursor = start;
  for (const [offset, segment] of segments.entries()) {
    const index = start.line + offset;
    if (index >= grid.endLine) {
      lines.splice(index, 0, " ".repeat(Math.min(grid.width, getLine(lines, index - 1).length)));
    }
    const row = getLine(lines, index).padEnd(start.character);
    cursor = { line: index, character: start.character + segment.length };
    // Overwriting half of a surrogate pair leaves the other half, which is not encodable.
    lines[index] = (row.slice(0, start.character) + segment + row.slice(cursor.character)).replace(/\p{Cs}/gu, " ");
  }
  return cursor;
}
