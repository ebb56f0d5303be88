// Features that need both the server and a client-side command or editor setting.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { after, before } from "node:test";
import { ROOT } from "../support.mjs";
import { Workbench } from "./workbench.mjs";

const BLOCK_MAP = readFileSync(`${ROOT}/fixtures/editors/centre.xp`, "utf8");
const POLYGON_MAP = readFileSync(`${ROOT}/fixtures/editors/utf8.xp2`, "utf8")
  .replace(" 地図", "")
  .replace("edgeWarp", "edgeWrap");
const MISENCODED_FILES = { "bom.xp2": `\uFEFF${POLYGON_MAP}`, "latin1.xp2": Buffer.from(POLYGON_MAP, "latin1") };
const LEVEL_LINES = ["LevelFormat 2", "GameType 10 8", "Team Blue 0 0 1", "Team Red 1 0 0"];

const workbench = new Workbench();
const getErrors = (file) => workbench.getEditor(file).locator(".squiggly-error");

/** Opens a new level with two teams, and types `text` on its last line. */
async function typeInLevel(file, text) {
  await writeFile(workbench.resolvePath(file), `${LEVEL_LINES.join("\n")}\n`);
  await workbench.openFile(file);
  await workbench.pressKeys("Control+End");
  await workbench.page.keyboard.type(text);
}

before(async () => {
  await workbench.start({ files: { ...MISENCODED_FILES, "crlf.xp": BLOCK_MAP.replaceAll("\n", "\r\n") } });
  await workbench.waitForActivation();
});
after(() => workbench.stop());

workbench.defineTest("the line ending fix converts the file and removes the finding", async () => {
  await workbench.openFile("crlf.xp");
  await workbench.getSquiggles("crlf.xp").first().waitFor({ state: "attached" });
  await workbench.goToText("crlf.xp", "mapData");
  await workbench.applyQuickFix("to LF");
  await workbench.getSquiggles("crlf.xp").first().waitFor({ state: "detached" });
  await workbench.saveFile();
  await workbench.waitForBytes("crlf.xp", BLOCK_MAP);
});

for (const file of Object.keys(MISENCODED_FILES)) {
  workbench.defineTest(`${file}: the encoding is reported, and the fix saves the file as UTF-8`, async () => {
    await workbench.openFile(file);
    await getErrors(file).first().waitFor({ state: "attached" });
    await workbench.runCommand("Go to Next Problem (Error, Warning, Info)");
    await workbench.applyQuickFix(/UTF-8|before `<XPilotMap`/);
    await workbench.waitForBytes(file, POLYGON_MAP);
    await getErrors(file).first().waitFor({ state: "detached" });
    await workbench.getLine(file, "Café °±").waitFor();
  });
}

workbench.defineTest("a snippet opens signature help, and its team placeholder completes", async () => {
  await typeInLevel("snippet.level", "FlagIt");
  await workbench.getSuggestion("FlagItem").click();
  await workbench.page.locator(".parameter-hints-widget.visible", { hasText: "team" }).waitFor();
  await workbench.pressKeys("Control+Space");
  await workbench.getSuggestion("Red").waitFor();
});

workbench.defineTest("completion after a team's digit lists the teams", async () => {
  await typeInLevel("digit.level", "Spawn 1");
  await workbench.pressKeys("Escape", "Control+Space");
  await workbench.getSuggestion("Red").waitFor();
});

workbench.defineTest("Enter after a directive whose arguments are optional starts a new line", async () => {
  await typeInLevel("robot.level", "Robot ");
  // Signature help is requested by the same keystroke as completion.
  await workbench.page.locator(".parameter-hints-widget.visible").waitFor();
  await workbench.pressKeys("Enter");
  await workbench.saveFile();
  assert.equal(String(await workbench.readBytes("robot.level")), `${LEVEL_LINES.join("\n")}\nRobot \n`);
});
