// Tests the overtype model without VS Code.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Correction } from "../../../editors/vscode/src/overtype/correction.ts";
import { applyInsertEdit, applyOvertypeEdit } from "../../../editors/vscode/src/overtype/edit.ts";
import { findGrid } from "../../../editors/vscode/src/overtype/grid.ts";

const HEADER = "mapData: \\multiline: END";

/** Applies `text` to the range between the two `|` markers of `rows`, in a grid with a `mapWidth` of 4. */
function editRows(rows, text) {
  const markedLines = ["mapWidth: 4", HEADER, ...rows.split("\n"), "END"];
  const [start, end] = markedLines.flatMap((content, line) =>
    [...content.matchAll(/\|/g)].map((match, index) => ({ line, character: match.index - index })),
  );
  const lines = markedLines.map((line) => line.replaceAll("|", ""));
  applyOvertypeEdit(lines, { start, end, text });
  return lines.slice(2, -1).join("\n");
}

for (const [name, rows, text, expected] of [
  ["typing at the end of a full row appends", "abcd||", "x", "abcdx"],
  ["a rectangle extends short rows and adds missing ones", "ab||cd\na", "1\n2\n3\n", "ab1d\na 2\n  3"],
  ["whole lines are inserted", "||abcd", "1234\n", "1234\nabcd"],
  ["Enter splits joined rows", "abcd||efgh\nijkl", "\n", "abcd\nefgh\nijkl"],
  ["Backspace joins the halves of a split row", "ab|\n|cd", "", "abcd"],
  ["Backspace does not join two full rows", "abcd|\n|efgh", "", "abcd\nefgh"],
  ["a deletion shrinks a long row to mapWidth only", "a|bcd|e\nabcd", "", "a  e\nabcd"],
  ["rows that are all too long stay aligned", "a|b|cde\nabcde", "", "a cde\nabcde"],
  ["rows that are all too long shrink at the end", "abcd|e|\nabcde", "", "abcd\nabcde"],
  ["typing over a block of a long row preserves its length", "a|b|cde\nabcd", "x", "axcde\nabcd"],
  ["overwriting half of a surrogate pair blanks the other half", "a||😀b", "x", "ax b"],
]) {
  test(name, () => assert.equal(editRows(rows, text), expected));
}

test("findGrid accepts the spellings that the game does", () => {
  const lines = [
    "Map Width : 3 # comment",
    " MAPDATA: \\override: \\multiline: End Of Map # comment",
    "x",
    "End Of Map",
  ];
  assert.deepEqual(findGrid(lines, 2), { startLine: 2, endLine: 3, width: 3, medianRowLength: 1 });
  assert.equal(findGrid(lines, 1), undefined);
  assert.equal(findGrid(lines, 3), undefined);
});

test("a grid without a delimiter ends at the next option", () => {
  assert.deepEqual(findGrid([HEADER, "xx", "xx", "gravity: 0", ""], 1), {
    startLine: 1,
    endLine: 3,
    width: 2,
    medianRowLength: 2,
  });
});

test("the result does not depend on how many keystrokes precede a correction", () => {
  const WIDTH = 60;
  let seed = 1;
  const getRandomInteger = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let trial = 0; trial < 200; trial++) {
    const row = Array.from({ length: WIDTH }, () => "xasqw "[getRandomInteger(6)]).join("");
    const lines = [`mapWidth: ${WIDTH}`, HEADER, row, "END", ""];
    const expectedCells = [...row];
    const correction = new Correction(lines);
    // Two cursors in one row. The second one is displaced by the uncorrected edits of the first.
    let column = 10;
    let displacement = 0;
    for (let keyCount = 1 + getRandomInteger(8); keyCount > 0; keyCount--) {
      column += getRandomInteger(2);
      const text = ["1", "2", ""][getRandomInteger(3)];
      const deletedLength = text === "" ? 1 : 0;
      const edits = [column, column + 30 + displacement].map((character) => ({
        start: { line: 2, character: character - deletedLength },
        end: { line: 2, character },
        text,
      }));
      correction.replayEdits(edits);
      for (const edit of edits.toReversed()) {
        applyInsertEdit(lines, edit);
      }
      expectedCells[column - deletedLength] = text || " ";
      expectedCells[column + 30 - deletedLength] = text || " ";
      column += text.length - deletedLength;
      displacement += text.length - deletedLength;
    }
    for (const edit of correction.computeEdits(lines).toReversed()) {
      applyInsertEdit(lines, edit);
    }
    assert.deepEqual(lines.slice(2), [expectedCells.join(""), "END", ""], `trial ${trial}`);
  }
});
