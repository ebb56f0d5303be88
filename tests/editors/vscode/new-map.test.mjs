import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { getRequiredEnv } from "../support.mjs";
import { Workbench } from "./workbench.mjs";

const MODES = { "a.xp": "race", "a.map": "team", "a.xp2": "free-for-all", "a.level": "ctf" };
const workbench = new Workbench();

before(() =>
  workbench.start({
    files: {
      ...Object.fromEntries(Object.keys(MODES).map((file) => [file, ""])),
      "comment.map": "# A new map\n",
      "empty.map": "",
      "empty.xp": "",
      "b.xp": "mapName: B\n",
      "b.xp2": '<XPilotMap><GeneralOptions>\n<Option name="" value=""/>\n</GeneralOptions></XPilotMap>\n',
    },
  }),
);
after(() => workbench.stop());

for (const [file, mode] of Object.entries(MODES)) {
  workbench.defineTest(`${file}: the quick fix of an empty file writes the same template as maplint new`, async () => {
    await workbench.openFile(file);
    await workbench.getSquiggles(file).first().waitFor({ state: "attached" });
    await workbench.applyQuickFix(`Start a map: ${mode}`);
    await workbench.saveFile();
    const expectedFile = `../${file}`;
    execFileSync(getRequiredEnv("MAPLINT_BINARY"), ["new", workbench.resolvePath(expectedFile), "--mode", mode]);
    assert.equal(String(await workbench.readBytes(file)), String(await workbench.readBytes(expectedFile)));
  });
}

workbench.defineTest("typing inside an attribute's quotes suggests its values", async () => {
  await workbench.openFile("b.xp2");
  await workbench.getSquiggles("b.xp2").first().waitFor();
  await workbench.goToText("b.xp2", '" value');
  await workbench.page.keyboard.type("mapW");
  await workbench.page.locator(".suggest-widget .monaco-list-row", { hasText: "mapWidth" }).waitFor();
});

workbench.defineTest("Enter after a value that is typed in full starts a new line", async () => {
  await workbench.openFile("b.xp");
  await workbench.getSquiggles("b.xp").first().waitFor();
  await workbench.page.keyboard.press("Control+End");
  await workbench.page.keyboard.type("edgeWrap: no");
  await workbench.page.locator('.suggest-widget.visible .monaco-list-row.focused[aria-label^="no"]').waitFor();
  await workbench.page.keyboard.press("Enter");
  await workbench.saveFile();
  assert.equal(String(await workbench.readBytes("b.xp")), "mapName: B\nedgeWrap: no\n");
});

for (const file of ["empty.map", "comment.map"]) {
  workbench.defineTest(`${file}: typing a map option enables completion without reopening`, async () => {
    await workbench.openFile(file);
    const language = workbench.getStatusItem("status.editor.mode");
    await language.getByText(file === "empty.map" ? "XPilot Map" : "Plain Text").waitFor();
    await workbench.pressKeys("Control+End");
    await workbench.page.keyboard.type("mapWidth: 10\n");
    await language.getByText("XPilot Map").waitFor();
    await workbench.getSquiggles(file).first().waitFor({ state: "attached" });
    await workbench.page.keyboard.type("edgeW");
    await workbench.getSuggestion("edgeWrap").waitFor();
  });
}

workbench.defineTest("the templates are the first code actions of an empty map", async () => {
  await workbench.openFile("empty.xp");
  const actions = await workbench.showCodeActions("Start a map");
  assert.match(await actions.first().textContent(), /Start a map/);
  await workbench.pressKeys("Escape");
});
