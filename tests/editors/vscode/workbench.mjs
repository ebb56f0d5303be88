// Runs the packaged extension in a temporary code-server instance, and controls it with Playwright.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { promisify } from "node:util";
import { getRequiredEnv, launchBrowser, ROOT, TIMEOUT_MS, waitUntil } from "../support.mjs";

/** The timeout after which an input without effect is repeated. */
const RETRY_OPTIONS = { timeout: 15_000 };

const OFFLINE_SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "workbench.enableExperiments": false,
  "workbench.settings.enableNaturalLanguageSearch": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "typescript.disableAutomaticTypeAcquisition": true,
  "remote.autoForwardPorts": false,
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
};

export class Workbench {
  /** `files` are added to a copy of fixtures/editors, and `settings` to the user settings. */
  async start({ files = {}, settings = {}, isTrusted = true, viewport = { width: 1280, height: 720 } } = {}) {
    this.stateDirectory = await mkdtemp(join(tmpdir(), "maplint-vscode-"));
    await cp(join(ROOT, "fixtures/editors"), this.resolvePath("."), { recursive: true });
    for (const [name, content] of Object.entries(files)) {
      await createFile(this.resolvePath(name), content);
    }
    await createFile(
      join(this.stateDirectory, "user/User/settings.json"),
      JSON.stringify({ ...OFFLINE_SETTINGS, ...settings }),
    );
    const address = await this.#startCodeServer(isTrusted);

    this.browser = await launchBrowser();
    this.page = await this.browser.newPage({
      viewport,
      locale: "en-US",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    this.page.setDefaultTimeout(TIMEOUT_MS);
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.resolvePath("."))}`);
    await this.page.locator(".explorer-folders-view").getByRole("treeitem").first().waitFor();
  }

  async #startCodeServer(isTrusted) {
    // The `code-server` wrapper splits its arguments at spaces, so its entry point is run directly.
    const installDirectory = getRequiredEnv("CODE_SERVER_HOME");
    const nodePath = join(installDirectory, "bin/node");
    await createFile(join(this.stateDirectory, "config.yaml"), "auth: none\n");
    const commonArguments = [
      join(installDirectory, "share/code-server/out/node/entry.js"),
      `--config=${join(this.stateDirectory, "config.yaml")}`,
      `--user-data-dir=${join(this.stateDirectory, "user")}`,
      `--extensions-dir=${join(this.stateDirectory, "extensions")}`,
      "--disable-telemetry",
    ];
    const env = {
      ...process.env,
      EXTENSIONS_GALLERY: "{}",
      XDG_CONFIG_HOME: this.stateDirectory,
      XDG_DATA_HOME: this.stateDirectory,
    };
    await promisify(execFile)(nodePath, [...commonArguments, "--install-extension", getRequiredEnv("MAPLINT_VSIX")], {
      env,
    });

    const serverArguments = [
      "--bind-addr=127.0.0.1:0",
      "--disable-update-check",
      "--disable-proxy",
      "--ignore-last-opened",
    ];
    const trustArguments = isTrusted ? ["--disable-workspace-trust"] : [];
    // `detached` creates a process group, so that `stop` also terminates the extension host and maplint.
    this.server = spawn(nodePath, [...commonArguments, ...serverArguments, ...trustArguments], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    for await (const line of createInterface(this.server.stdout)) {
      const address = /HTTP server listening on (\S+)/.exec(line)?.[1];
      if (address) {
        setImmediate(() => this.server.stdout.resume());
        return address;
      }
    }
    throw new Error("code-server exited before it logged its listening address");
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    await rm(this.stateDirectory, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Defines a test that saves a screenshot in target/editor-tests. */
  defineTest(name, body) {
    test(name, async () => {
      try {
        await body();
      } finally {
        await this.page.screenshot({ path: join(ROOT, "target/editor-tests", `${name.replace(/\W+/g, "-")}.png`) });
      }
    });
  }

  resolvePath(name) {
    return join(this.stateDirectory, "maps", name);
  }

  readBytes(name) {
    return readFile(this.resolvePath(name));
  }

  getEditor(name) {
    return this.page.locator(`.monaco-editor[data-uri$="/${name}"]`);
  }

  getLine(name, text) {
    return this.getEditor(name).locator(".view-line", { hasText: text }).first();
  }

  getStatusItem(id) {
    return this.page.locator(`.statusbar-item[id="${id}"]`);
  }

  get preview() {
    return this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  async openFile(name) {
    await this.#selectQuickInputItem(this.resolvePath(name), name);
    await this.getEditor(name).and(this.page.locator(".focused")).waitFor();
  }

  async waitForActivation() {
    await this.openFile("utf8.level");
    await this.getSquiggles("utf8.level").first().waitFor();
  }

  /** Waits until the rendered lines of the file `name`, from `startLine`, equal `expected`. */
  waitForLines(name, startLine, expected) {
    return waitUntil(async () => {
      const lines = await this.getEditor(name)
        .locator(".view-line")
        .evaluateAll((elements) =>
          elements
            .toSorted((left, right) => left.offsetTop - right.offsetTop)
            .map((element) => element.textContent.replaceAll("\u00A0", " ")),
        );
      assert.deepEqual(lines.slice(startLine, startLine + expected.length), expected);
    });
  }

  /** Waits until the file `name` has the bytes of `expected`, a string or a Buffer. */
  waitForBytes(name, expected) {
    return waitUntil(async () =>
      assert.equal((await this.readBytes(name)).toString("latin1"), Buffer.from(expected).toString("latin1")),
    );
  }

  async pressKeys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async pasteText(text) {
    await this.page.evaluate((content) => navigator.clipboard.writeText(content), text);
    await this.page.keyboard.press("Control+v");
  }

  getSuggestion(text) {
    return this.page.locator(".suggest-widget.visible .monaco-list-row", { hasText: text }).first();
  }

  async #selectQuickInputItem(text, label) {
    const row = this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first();
    await waitUntil(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(text, RETRY_OPTIONS);
      await row.waitFor(RETRY_OPTIONS);
    });
    // Outside the loop, so that a slow command is never run twice.
    await row.click();
  }

  runCommand(title) {
    return this.#selectQuickInputItem(`>${title}`, title);
  }

  /** Moves the cursor to the first occurrence of `text` in the saved content of the file `name`. */
  async goToText(name, text) {
    const lines = new TextDecoder().decode(await this.readBytes(name)).split("\n");
    const line = lines.findIndex((lineText) => lineText.includes(text));
    const column = lines[line].indexOf(text);
    await this.goToPosition(line, column);
  }

  /** `line` and `column` are zero-based. */
  async goToPosition(line, column) {
    await this.#selectQuickInputItem(`:${line + 1}:${column + 1}`, `line ${line + 1}`);
    await this.getStatusItem("status.editor.selection")
      .getByText(`Ln ${line + 1},`)
      .waitFor();
  }

  getSquiggles(name) {
    return this.getEditor(name).locator(".squiggly-error, .squiggly-warning");
  }

  async showHover(expected) {
    await waitUntil(async () => {
      await this.runCommand("Show or Focus Hover");
      await this.page.locator(".monaco-hover:visible", { hasText: expected }).waitFor(RETRY_OPTIONS);
    });
  }

  /** Opens the code action menu, and returns its entries once one of them contains `title`. */
  async showCodeActions(title) {
    const actions = this.page.locator(".action-widget .monaco-list-row.action");
    await waitUntil(async () => {
      await this.pressKeys("Escape", "Control+.");
      await actions.filter({ hasText: title }).first().waitFor(RETRY_OPTIONS);
    });
    return actions;
  }

  async applyQuickFix(title) {
    const action = (await this.showCodeActions(title)).filter({ hasText: title }).first();
    await waitUntil(async () => {
      if (!(await action.getAttribute("class")).includes("focused")) {
        await this.page.keyboard.press("ArrowDown");
        throw new Error(`${title} is not the focused code action`);
      }
    });
    await this.page.keyboard.press("Enter");
  }

  /** Saves the active editor, after waiting for it to become dirty. */
  async saveFile() {
    const dirtyTab = this.page.locator(".tab.active.dirty");
    await dirtyTab.waitFor();
    await this.page.keyboard.press("Control+s");
    await dirtyTab.waitFor({ state: "detached" });
  }
}

async function createFile(path, content) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}
