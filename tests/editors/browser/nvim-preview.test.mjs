// End-to-end tests of :MaplintPreview, with headless Neovim and Chromium.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { launchBrowser, ROOT, TIMEOUT_MS, waitUntil } from "../support.mjs";

let stateDirectory, env, nvim, browser, page;

async function runRemoteCommand(...request) {
  const client = ["--clean", "--headless", "--server", join(stateDirectory, "socket"), ...request];
  return (await promisify(execFile)("nvim", client, { env, timeout: TIMEOUT_MS })).stdout;
}
const evaluateExpression = (expression) => runRemoteCommand("--remote-expr", expression);
const sendKeys = (keys) => runRemoteCommand("--remote-send", keys);

before(async () => {
  stateDirectory = await mkdtemp(join(tmpdir(), "maplint-nvim-"));
  env = { ...process.env, XDG_STATE_HOME: stateDirectory, XDG_CACHE_HOME: stateDirectory };
  const setupScript = `lua
    vim.opt.runtimepath:prepend(vim.fn.getcwd())
    vim.notify = function() end
    vim.ui.open = function(url) vim.g.opened = url end`;
  const options = ["--clean", "--headless", "-n", "--listen", join(stateDirectory, "socket"), "--cmd", setupScript];
  nvim = spawn("nvim", [...options, "fixtures/editors/centre.xp"], { cwd: ROOT, env, stdio: "ignore" });
  browser = await launchBrowser();
  page = await browser.newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
});

after(async () => {
  nvim.kill();
  await once(nvim, "exit");
  await browser.close();
  await rm(stateDirectory, { recursive: true, force: true, maxRetries: 5 });
});

test(":MaplintPreview opens a page with the map", async () => {
  await waitUntil(async () =>
    assert.equal(await evaluateExpression("luaeval('#vim.lsp.get_clients({ bufnr = 0 })')"), "1"),
  );
  await sendKeys(":MaplintPreview<CR>");
  const url = await waitUntil(() => evaluateExpression("g:opened"));
  assert.equal(new URL(url).hostname, "127.0.0.1");
  await page.goto(url);
  await page.locator("body[data-ready] #title", { hasText: "Fuel in the middle" }).waitFor();
});

test("a click on an object moves the cursor to it", async () => {
  await page.locator("#overlay").click();
  await waitUntil(async () => assert.equal(await evaluateExpression("line('.') .. ':' .. col('.')"), "8:4"));
});

test("the object at the cursor is highlighted", async () => {
  await sendKeys("/_<CR>");
  await page.locator('body[data-lit*="base" i]').waitFor();
});

test("the page displays unsaved edits", async () => {
  await sendKeys("ggA of nowhere<Esc>");
  await page.locator("#title", { hasText: "middle of nowhere" }).waitFor();
});
