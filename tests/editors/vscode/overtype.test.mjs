import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { after, before } from "node:test";
import { waitUntil } from "../support.mjs";
import { Workbench } from "./workbench.mjs";

const HEADER = ["mapWidth: 8", "mapHeight: 3", "mapData: \\multiline: END"];
const ROWS = ["xasqwasx", "x_bhgy_x", "xxxxxxxx"];
const DISABLED_SETTINGS = JSON.stringify({ "maplint.overtype": false });

const workbench = new Workbench();
let file;
let fileCount = 0;

const formatMap = (rows, lineEnding = "\n") => [...HEADER, ...rows, "END", ""].join(lineEnding);
const typeText = (text) => workbench.page.keyboard.type(text);
const pressKeys = (...keys) => workbench.pressKeys(...keys);
const waitForRows = (...rows) => workbench.waitForLines(file, HEADER.length, [...rows, "END"]);
const waitForCursor = (row, column) =>
  workbench
    .getStatusItem("status.editor.selection")
    .getByText(`Ln ${HEADER.length + row + 1}, Col ${column + 1}`, { exact: true })
    .waitFor();

/** Opens a new map with `rows`, and moves the cursor to `row` and `column`. */
async function openMap(row, column, rows = ROWS, lineEnding = "\n") {
  file = `grid-${fileCount++}.xp`;
  await writeFile(workbench.resolvePath(file), formatMap(rows, lineEnding));
  await workbench.openFile(file);
  await workbench.goToPosition(HEADER.length + row, column);
}

before(async () => {
  await workbench.start({
    files: {
      ".vscode/settings.json": "{}",
      ".vscode/map.code-snippets": JSON.stringify({ "Insert a space": { prefix: "space", body: " " } }),
      "grid.txt": formatMap(ROWS),
    },
  });
  await workbench.waitForActivation();
});
after(() => workbench.stop());

workbench.defineTest("typing overwrites, and one undo or redo reverts it", async () => {
  await openMap(1, 2);
  await typeText("(");
  await waitForRows(ROWS[0], "x_(hgy_x", ROWS[2]);
  await waitForCursor(1, 3);
  await pressKeys("Control+z");
  await waitForRows(...ROWS);
  await pressKeys("Control+y");
  await waitForRows(ROWS[0], "x_(hgy_x", ROWS[2]);
});

workbench.defineTest("Backspace and Delete blank a block", async () => {
  await openMap(0, 8);
  await pressKeys("Backspace");
  await waitForRows("xasqwas ", ROWS[1], ROWS[2]);
  await waitForCursor(0, 7);
  await pressKeys("Backspace", "Backspace", "Home", "Delete");
  await waitForRows(" asqw   ", ROWS[1], ROWS[2]);
  await waitForCursor(0, 0);
});

workbench.defineTest(
  "fast typing with cursor keys loses no keystroke, and a save includes the correction",
  async () => {
    await openMap(0, 0);
    await Promise.all(
      ["1", "2", "ArrowRight", "3", "4", "Backspace", "ArrowDown", "5", " ", "6"].map((key) => pressKeys(key)),
    );
    await pressKeys("Control+s");
    await workbench.waitForBytes(file, formatMap(["12s3 asx", "x_bh5 6x", ROWS[2]]));
    await waitForCursor(1, 7);
  },
);

workbench.defineTest("typing over a selection blanks the rest of it", async () => {
  await openMap(1, 2);
  await pressKeys("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "#");
  await waitForRows(ROWS[0], "x_#  y_x", ROWS[2]);
  await waitForCursor(1, 3);
  await pressKeys("Shift+ArrowUp", "Delete");
  await waitForRows("xas     ", "     y_x", ROWS[2]);
  await waitForCursor(0, 3);
});

workbench.defineTest("cut blanks, paste overwrites, and each is one undo step", async () => {
  await openMap(1, 2);
  await pressKeys("Shift+ArrowRight", "Shift+ArrowRight", "Control+x");
  await waitForRows(ROWS[0], "x_  gy_x", ROWS[2]);
  await pressKeys("ArrowDown", "Control+v");
  await waitForRows(ROWS[0], "x_  gy_x", "xxbhxxxx");
  await pressKeys("Control+z");
  await waitForRows(ROWS[0], "x_  gy_x", ROWS[2]);
  await pressKeys("Control+z");
  await waitForRows(...ROWS);
  await pressKeys("Control+y");
  await waitForRows(ROWS[0], "x_  gy_x", ROWS[2]);
});

for (const [name, lineEnding] of Object.entries({ LF: "\n", CRLF: "\r\n" })) {
  workbench.defineTest(`a multiline paste overwrites a rectangle (${name})`, async () => {
    await openMap(0, 3, ROWS, lineEnding);
    await workbench.pasteText("12\n34");
    await waitForRows("xas12asx", "x_b34y_x", ROWS[2]);
    await waitForCursor(1, 5);
    await pressKeys("Control+z");
    await waitForRows(...ROWS);
  });
}

workbench.defineTest("cutting and pasting a whole line moves the row", async () => {
  await openMap(1, 3);
  await pressKeys("Control+x");
  await waitForRows(ROWS[0], ROWS[2]);
  await pressKeys("ArrowUp", "Control+v");
  await waitForRows(ROWS[1], ROWS[0], ROWS[2]);
});

workbench.defineTest("multiple cursors in one column overwrite and blank", async () => {
  await openMap(0, 2);
  await workbench.runCommand("Add Cursor Below");
  await typeText("123");
  await pressKeys("Backspace", "Backspace", "4");
  await waitForRows("xa14 asx", "x_14 y_x", ROWS[2]);
});

workbench.defineTest("multiple cursors in one row overwrite and blank", async () => {
  await openMap(0, 1, ["x_as_qwx", ROWS[2], ROWS[2]]);
  await pressKeys("Shift+ArrowRight", "Control+d");
  await typeText("123");
  await waitForRows("x123123x", ROWS[2], ROWS[2]);
  await pressKeys("Backspace", "Backspace", "4");
  await waitForRows("x14 14 x", ROWS[2], ROWS[2]);
});

workbench.defineTest("an IME composition overwrites only as many blocks as it commits", async () => {
  await openMap(1, 2);
  const session = await workbench.page.context().newCDPSession(workbench.page);
  for (const text of ["1", "12", "123"]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await waitForRows(ROWS[0], `x_${text}${ROWS[1].slice(2 + text.length)}`, ROWS[2]);
  }
  await session.send("Input.insertText", { text: "^" });
  await waitForRows(ROWS[0], "x_^hgy_x", ROWS[2]);
  await waitForCursor(1, 3);
});

workbench.defineTest("Enter moves to the next row, and at the end of a row adds one", async () => {
  await openMap(0, 3);
  await pressKeys("Enter", "1");
  await waitForRows(ROWS[0], "1_bhgy_x", ROWS[2]);
  await pressKeys("End", "Enter");
  await waitForRows(ROWS[0], "1_bhgy_x", "", ROWS[2]);
  await pressKeys("Backspace");
  await waitForRows(ROWS[0], "1_bhgy_x", ROWS[2]);
});

workbench.defineTest("Tab and Shift+Tab move the cursor", async () => {
  await openMap(1, 1);
  await pressKeys("Tab", "1", "Shift+Tab", "2");
  await waitForRows(ROWS[0], "x_2hg1_x", ROWS[2]);
});

workbench.defineTest("a short row grows at its end, and a long row shrinks to mapWidth", async () => {
  await openMap(0, 5, ["xasqwas", "x_bhgy123_x", ROWS[2]]);
  await typeText("1");
  await waitForRows("xasqw1s", "x_bhgy123_x", ROWS[2]);
  await typeText("23");
  await pressKeys("ArrowDown", "ArrowRight", "Backspace", "Backspace", "Backspace", "Backspace");
  await waitForRows("xasqw123", "x_bhg _x", ROWS[2]);
});

workbench.defineTest("a command that restores the width of a short row at the cursor is not corrected", async () => {
  const rows = ["xxxxxxxx", "x _ bh x", "xxxxxxxx"];
  await openMap(1, 3, [rows[0], "x _bh x", rows[2]]);
  await workbench.runCommand("Snippets: Insert Snippet");
  await workbench.page.locator(".quick-input-list .monaco-list-row", { hasText: "space" }).click();
  await waitForRows(...rows);
  await pressKeys("Control+s");
  await workbench.waitForBytes(file, formatMap(rows));
});

workbench.defineTest("undo stops at a valid text that equals an uncorrected one", async () => {
  await openMap(0, 0, ["xasqwas", ROWS[1], ROWS[2]]);
  await typeText("1");
  await waitForRows("1asqwas", ROWS[1], ROWS[2]);
  await pressKeys("End", "2", "Backspace");
  await waitForRows("1asqwas ", ROWS[1], ROWS[2]);
  await pressKeys("Control+z", "Control+z", "ArrowDown");
  await waitForRows("1asqwas", ROWS[1], ROWS[2]);
  await pressKeys("Control+s");
  await workbench.waitForBytes(file, formatMap(["1asqwas", ROWS[1], ROWS[2]]));
});

workbench.defineTest("a block from the completion list overwrites", async () => {
  await openMap(1, 3, [ROWS[0], "x      x", ROWS[2]]);
  await pressKeys("Control+Space");
  await workbench.getSuggestion("Wall").click();
  await waitForRows(ROWS[0], "x  x   x", ROWS[2]);
});

workbench.defineTest("options, the delimiter line and other languages keep insert mode", async () => {
  await openMap(2, 0);
  await pressKeys("ArrowDown", "1", "Control+Home", "#", "Control+s");
  await workbench.waitForBytes(file, `#${formatMap(ROWS).replace("\nEND", "\n1END")}`);
  await workbench.openFile("grid.txt");
  await workbench.goToPosition(HEADER.length, 0);
  await pressKeys("1", "Control+s");
  await workbench.waitForBytes("grid.txt", formatMap([`1${ROWS[0]}`, ROWS[1], ROWS[2]]));
});

workbench.defineTest("maplint.overtype: false restores insert mode", async () => {
  await openMap(0, 1);
  await writeFile(workbench.resolvePath(".vscode/settings.json"), DISABLED_SETTINGS);
  // The setting applies when the file watcher reports the change.
  await waitUntil(async () => {
    await pressKeys("Home", "1");
    await workbench.saveFile();
    assert.ok(String(await workbench.readBytes(file)).split("\n")[HEADER.length].length > ROWS[0].length);
  });
});
