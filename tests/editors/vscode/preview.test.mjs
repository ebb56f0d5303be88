// The tests share one session and depend on their order.

import { after, before } from "node:test";
import { Workbench } from "./workbench.mjs";

const workbench = new Workbench();
const getTitle = (text) => workbench.preview.locator("#title", { hasText: text });

before(() => workbench.start({ viewport: { width: 1500, height: 800 } }));
after(() => workbench.stop());

workbench.defineTest("the preview opens beside the map", async () => {
  await workbench.openFile("centre.xp");
  await workbench.runCommand("maplint: Open Preview to the Side");
  await workbench.preview.locator("body[data-ready]").waitFor();
  await getTitle("Fuel in the middle").waitFor();
  await workbench.getEditor("centre.xp").waitFor();
});

workbench.defineTest("a click on an object moves the cursor to its source position", async () => {
  await workbench.preview.locator("#overlay").click();
  await workbench.getStatusItem("status.editor.selection").getByText("Ln 8, Col 4").waitFor();
});

workbench.defineTest("the object at the cursor is highlighted", async () => {
  await workbench.goToText("centre.xp", "_");
  await workbench.preview.locator('body[data-lit*="base" i]').waitFor();
});

workbench.defineTest("the preview shows unsaved text, also after a restart", async () => {
  await workbench.goToText("centre.xp", "Fuel");
  await workbench.page.keyboard.type("42 ");
  await getTitle("42 Fuel").waitFor();
  await workbench.runCommand("maplint: Restart Server");
  await workbench.goToText("centre.xp", "Fuel");
  await workbench.page.keyboard.type("7 ");
  await getTitle("7 42 Fuel").waitFor();
});

workbench.defineTest("the preview switches to the active map, in any format", async () => {
  await workbench.openFile("utf8.xp2");
  await getTitle("地図").waitFor();
  await workbench.openFile("utf8.level");
  await workbench.page.locator(".tab", { hasText: "Preview utf8.level" }).waitFor();
  await getTitle("地図").waitFor({ state: "detached" });
});

workbench.defineTest("a closed preview can be opened again", async () => {
  await workbench.page.locator(".tab", { hasText: "Preview utf8.level" }).click({ button: "middle" });
  await workbench.page.locator("iframe.webview").waitFor({ state: "detached" });
  await workbench.openFile("centre.xp");
  await workbench.runCommand("maplint: Open Preview to the Side");
  await getTitle("Fuel in the middle").waitFor();
});
