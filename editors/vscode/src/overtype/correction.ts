/**
 * VS Code applies each keystroke in insert mode before an extension is notified. A `Correction` replays the same
 * keystrokes in overtype mode, and computes the edits that turn the document into that result.
 */

import {
  applyInsertEdit,
  applyOvertypeEdit,
  type Edit,
  type EditResult,
  getEndPosition,
  getLine,
  type Position,
} from "./edit.ts";
import { findGrid } from "./grid.ts";

/** The position of one cursor in the document, and in the overtype result. */
interface CursorMapping {
  actual: Position;
  expected: Position;
}

const ORIGIN: Position = { line: 0, character: 0 };

export class Correction {
  readonly expectedLines: string[];
  /** In document order, as of the last keystroke. */
  private cursors: CursorMapping[] = [];

  constructor(lines: readonly string[]) {
    this.expectedLines = [...lines];
  }

  /** Replays one keystroke. `edits` has one element per cursor, in document order and in document coordinates. */
  replayEdits(edits: readonly Edit[]): void {
    this.applyEdits(edits, this.mapEdits(edits));
  }

  /**
   * Replays an IME update. It first restores from `originalLines` the blocks that the replaced text had overwritten,
   * as the new text can be shorter.
   */
  replayComposition(edits: readonly Edit[], originalLines: readonly string[]): void {
    const expectedEdits = this.mapEdits(edits).map((edit) => {
      const { start, end, text } = edit;
      if (!findGrid(this.expectedLines, start.line)) {
        return edit;
      }
      const originalText = getLine(originalLines, start.line).slice(start.character, end.character);
      applyInsertEdit(this.expectedLines, { start, end, text: originalText });
      return { start, end: start, text };
    });
    this.applyEdits(edits, expectedEdits);
  }

  /**
   * Returns the edits that turn `actualLines` into `expectedLines`. Setting the selection would race with the user's
   * keys, so the edits themselves position the cursors: none spans a cursor. VS Code keeps a cursor at the start of a
   * replaced range in place, and moves one at the end to the end of the replacement.
   */
  computeEdits(actualLines: readonly string[]): Edit[] {
    const edits: Edit[] = [];
    let start: CursorMapping = { actual: ORIGIN, expected: ORIGIN };
    const documentEnd = { actual: getLastPosition(actualLines), expected: getLastPosition(this.expectedLines) };
    for (const end of [...this.cursors, documentEnd]) {
      // A pasted rectangle can extend beyond the next cursor.
      if (isBefore(end.expected, start.expected)) {
        continue;
      }
      const actual = sliceLines(actualLines, start.actual, end.actual);
      const expected = sliceLines(this.expectedLines, start.expected, end.expected);
      const edit = diffLines(start.actual, actual, expected);
      if (edit) {
        edits.push(edit);
      }
      start = end;
    }
    return edits;
  }

  /** Converts `edits` from document coordinates to those of `expectedLines`. */
  private mapEdits(edits: readonly Edit[]): Edit[] {
    return edits.map((edit, index) => {
      const cursor = this.cursors[index];
      return cursor ? translateEdit(edit, cursor.actual, cursor.expected) : edit;
    });
  }

  private applyEdits(actualEdits: readonly Edit[], expectedEdits: readonly Edit[]): void {
    const actualPositions = applySequentially(actualEdits, ({ start, text }) => {
      const cursor = getEndPosition(start, text);
      return { cursor, suffixStart: cursor };
    });
    const expectedPositions = applySequentially(expectedEdits, (edit) => applyOvertypeEdit(this.expectedLines, edit));
    this.cursors = actualPositions.map((actual, index) => ({ actual, expected: expectedPositions[index] ?? actual }));
  }
}

/** Calls `applyEdit` for each of `edits`, with its range adjusted for the earlier ones. Returns the cursor positions. */
function applySequentially(edits: readonly Edit[], applyEdit: (edit: Edit) => EditResult): Position[] {
  let source = ORIGIN;
  let target = ORIGIN;
  return edits.map((edit) => {
    const { cursor, suffixStart } = applyEdit(translateEdit(edit, source, target));
    source = edit.end;
    target = suffixStart;
    return cursor;
  });
}

function translateEdit({ start, end, text }: Edit, source: Position, target: Position): Edit {
  return { start: translatePosition(start, source, target), end: translatePosition(end, source, target), text };
}

/** Translates `position` by the displacement from `source` to `target`. Columns shift only on the line of `source`. */
function translatePosition(position: Position, source: Position, target: Position): Position {
  const columnDelta = position.line === source.line ? target.character - source.character : 0;
  return {
    line: Math.max(position.line + target.line - source.line, 0),
    character: Math.max(position.character + columnDelta, 0),
  };
}

function isBefore(left: Position, right: Position): boolean {
  return left.line < right.line || (left.line === right.line && left.character < right.character);
}

function getLastPosition(lines: readonly string[]): Position {
  return { line: lines.length - 1, character: getLine(lines, lines.length - 1).length };
}

/** Returns the text from `start` to `end` as lines that include their terminators. */
function sliceLines(lines: readonly string[], start: Position, end: Position): string[] {
  const slice = lines.slice(start.line, end.line).map((line) => `${line}\n`);
  slice.push(getLine(lines, end.line).slice(0, end.character));
  slice[0] = getLine(slice, 0).slice(start.character);
  return slice;
}

/**
 * Returns one edit that replaces `actual`, which begins at `origin`, with `expected`, without their common leading and
 * trailing lines. Replacing whole lines preserves the column of a cursor that has moved since the last keystroke.
 */
function diffLines(origin: Position, actual: string[], expected: string[]): Edit | undefined {
  const maxCommonCount = Math.min(actual.length, expected.length);
  let prefixCount = 0;
  while (prefixCount < maxCommonCount && actual[prefixCount] === expected[prefixCount]) {
    prefixCount++;
  }
  let suffixCount = 0;
  while (prefixCount + suffixCount < maxCommonCount && actual.at(-1 - suffixCount) === expected.at(-1 - suffixCount)) {
    suffixCount++;
  }
  const oldText = actual.slice(prefixCount, actual.length - suffixCount).join("");
  const text = expected.slice(prefixCount, expected.length - suffixCount).join("");
  if (oldText === text) {
    return undefined;
  }
  const start = prefixCount === 0 ? origin : { line: origin.line + prefixCount, character: 0 };
  return { start, end: getEndPosition(start, oldText), text };
}
