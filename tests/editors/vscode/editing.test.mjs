import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { ROOT, waitUntil } from "../support.mjs";
import { Workbench } from "./workbench.mjs";

const readFixture = (name) => readFileSync(`${ROOT}/fixtures/editors/${name}`);
const workbench = new Workbench();

before(() =>
  workbench.start({
    files: {
      "ascii.level": "LevelFormat 2\nGameType 10 8\n",
      "fix-all.level": `${readFixture("utf8.level")}LevelCredits Two Words\n`,
      "blocks.xp": "mapWidth: 12\nmapHeight: 1\nmapData: \\multiline: END\nxx bb _ r * \nEND\n",
    },
    // Common user settings that would corrupt a map if the extension's language defaults did not override them.
    settings: {
      "files.trimTrailingWhitespace": true,
      "files.encoding": "windows1251",
      "editor.insertSpaces": false,
      "editor.comments.insertSpace": false,
    },
  }),
);
after(() => workbench.stop());

for (const { file, typo, correction } of JSON.parse(readFileSync(`${ROOT}/tests/editors/typos.json`))) {
  workbench.defineTest(`${file}: a quick fix changes the typo and no other byte`, async () => {
    await workbench.openFile(file);
    await workbench.getLine(file, "Café °±").waitFor();
    await workbench.getSquiggles(file).first().waitFor();
    await workbench.goToText(file, typo);
    await workbench.applyQuickFix(correction);
    await workbench.saveFile();
    assert.equal(
      (await workbench.readBytes(file)).toString("latin1"),
      readFixture(file).toString("latin1").replace(typo, correction),
    );
  });
}

workbench.defineTest("hover and the status bar name the block at the cursor", async () => {
  await workbench.openFile("latin1.xp");
  await workbench.goToText("latin1.xp", "#");
  await workbench.showHover("Fuel station");
  await workbench
    .getStatusItem("maplint.maplint.block")
    .filter({ hasText: /fuel/i })
    .filter({ hasText: /8, ?5/ })
    .waitFor();
});

workbench.defineTest("Fix All applies a safe fix and leaves an unsafe one", async () => {
  await workbench.openFile("fix-all.level");
  await workbench.getSquiggles("fix-all.level").first().waitFor();
  await workbench.runCommand("Fix All");
  await workbench.saveFile();
  assert.equal(
    String(await workbench.readBytes("fix-all.level")),
    `${readFixture("utf8.level")}LevelCredits "Two Words"\n`,
  );
});

workbench.defineTest("walls, decoration, bases, hazards and goals differ in color", async () => {
  await workbench.openFile("blocks.xp");
  const row = workbench.getLine("blocks.xp", "xx bb");
  await waitUntil(async () => {
    const colors = await row
      .locator("span > span")
      .evaluateAll((spans) =>
        spans.filter((span) => span.textContent.trim()).map((span) => getComputedStyle(span).color),
      );
    assert.equal(new Set(colors).size, 5);
  });
});

workbench.defineTest("a comment in a level starts with `# `, and new text is saved as UTF-8", async () => {
  await workbench.openFile("ascii.level");
  await workbench.getStatusItem("status.editor.mode").getByText("Bitfighter Level").waitFor();
  await workbench.getStatusItem("status.editor.encoding").getByText("UTF-8").waitFor();
  await workbench.page.keyboard.press("Control+End");
  await workbench.page.keyboard.insertText("地図");
  await workbench.runCommand("Toggle Line Comment");
  await workbench.getLine("ascii.level", "#").waitFor();
  await workbench.saveFile();
  assert.equal(String(await workbench.readBytes("ascii.level")), "LevelFormat 2\nGameType 10 8\n# 地図");
});

workbench.defineTest("an unrelated .map file is plain text, with no findings", async () => {
  await workbench.openFile("linker.map");
  await workbench.getStatusItem("status.editor.mode").getByText("Plain Text").waitFor();
  await workbench.getStatusItem("status.editor.encoding").getByText("Windows 1251").waitFor();
  await workbench.getStatusItem("maplint.maplint.block").waitFor({ state: "hidden" });
  assert.equal(await workbench.getSquiggles("linker.map").count(), 0);
});
