// Selection and restart of the server executable. The tests share one session and depend on their order.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { chmod, writeFile } from "node:fs/promises";
import { after, before } from "node:test";
import { getRequiredEnv, waitUntil } from "../support.mjs";
import { Workbench } from "./workbench.mjs";

const workbench = new Workbench();
const formatSettings = (path) => JSON.stringify({ "maplint.path": path });
const getStartCount = async () => String(await workbench.readBytes("starts.log")).split("\n").length - 1;

before(async () => {
  const files = {
    ".vscode/settings.json": formatSettings("./custom-maplint"),
    "custom-maplint": `#!/bin/sh\necho >> "$(dirname "$0")/starts.log"\nexec "$MAPLINT_BINARY" "$@"\n`,
  };
  getRequiredEnv("MAPLINT_BINARY");
  await workbench.start({ files, isTrusted: false });
  await chmod(workbench.resolvePath("custom-maplint"), 0o755);
});
after(() => workbench.stop());

workbench.defineTest("an untrusted workspace runs the bundled executable and ignores maplint.path", async () => {
  await workbench.getStatusItem("status.workspaceTrust").waitFor();
  await workbench.openFile("utf8.level");
  await workbench.getSquiggles("utf8.level").first().waitFor();
  assert.ok(!existsSync(workbench.resolvePath("starts.log")));
});

workbench.defineTest("a trusted workspace runs the executable in maplint.path", async () => {
  await workbench.runCommand("Manage Workspace Trust");
  await workbench.page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await waitUntil(async () => assert.ok((await getStartCount()) > 0));
});

workbench.defineTest("the restart command starts a new server process", async () => {
  const previousCount = await getStartCount();
  await workbench.runCommand("maplint: Restart Server");
  await waitUntil(async () => assert.ok((await getStartCount()) > previousCount));
  await workbench.getSquiggles("utf8.level").first().waitFor();
});

workbench.defineTest(
  "an error names a missing executable, and correcting maplint.path restarts the server",
  async () => {
    await writeFile(workbench.resolvePath(".vscode/settings.json"), formatSettings("./missing"));
    await workbench.page
      .locator(".notification-list-item-message", { hasText: 'could not start "./missing"' })
      .waitFor();
    await workbench.getSquiggles("utf8.level").first().waitFor({ state: "detached" });
    await writeFile(workbench.resolvePath(".vscode/settings.json"), formatSettings(""));
    await workbench.getSquiggles("utf8.level").first().waitFor();
  },
);
