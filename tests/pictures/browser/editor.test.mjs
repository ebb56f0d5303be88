// Tests the preview with the language server as its host.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { test } from "node:test";
import { createPage, LEVEL, MAPLINT } from "./support.mjs";

const options = { timeout: 180_000 };
const textDocument = { uri: "untitled:arena" };
const buildOpenParams = (text) => ({ textDocument: { ...textDocument, languageId: "bitfighter", version: 1, text } });

async function startServer(t) {
  const server = spawn(MAPLINT, ["server"], { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => server.kill());
  const messages = new EventEmitter();
  let pendingBytes = Buffer.alloc(0);
  server.stdout.on("data", (chunk) => {
    pendingBytes = Buffer.concat([pendingBytes, chunk]);
    while (true) {
      const header = /^Content-Length: (\d+)\r\n\r\n/.exec(pendingBytes.toString("latin1", 0, 40));
      if (!header) break;
      const end = header[0].length + Number(header[1]);
      if (pendingBytes.length < end) break;
      const message = JSON.parse(pendingBytes.subarray(header[0].length, end));
      pendingBytes = pendingBytes.subarray(end);
      messages.emit(message.method ?? `reply ${message.id}`, message);
    }
  });
  let requestCount = 0;
  const notify = (method, params, id) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  const waitForMessage = async (event) => (await once(messages, event))[0];
  const request = (method, params) => {
    notify(method, params, ++requestCount);
    return waitForMessage(`reply ${requestCount}`);
  };
  await request("initialize", { capabilities: { window: { showDocument: { support: true } } } });
  notify("initialized", {});
  notify("textDocument/didOpen", buildOpenParams(LEVEL));
  return { notify, request, waitForMessage };
}

test("a browser receives edits and cursor moves, and a click sends showDocument", options, async (t) => {
  const { notify, request, waitForMessage } = await startServer(t);
  const { url } = (await request("maplint/preview", { textDocument })).result;
  assert.equal((await request("maplint/preview", { textDocument })).result.url, url);
  const page = await createPage(t);
  await page.goto(url);
  await page.locator("body[data-ready]").waitFor();

  const position = { line: 2, character: 15 };
  for (let version = 2; version < 12; version++) {
    const contentChanges = [{ range: { start: position, end: position }, text: `${version - 2}` }];
    notify("textDocument/didChange", { textDocument: { ...textDocument, version }, contentChanges });
  }
  await page.locator("#title", { hasText: "Arena9876543210" }).waitFor();
  notify("maplint/cursor", { textDocument, position: { line: 7, character: 2 } });
  await page.locator('body[data-lit="Spawn · Red"]').waitFor();

  const showDocumentRequest = waitForMessage("window/showDocument");
  await page.locator("#overlay").click();
  const flag = { line: 8, character: 0 };
  assert.deepEqual((await showDocumentRequest).params, {
    ...textDocument,
    takeFocus: true,
    selection: { start: flag, end: flag },
  });

  notify("textDocument/didClose", { textDocument });
  await page.locator("#error", { hasText: "no longer open" }).waitFor();
  notify("textDocument/didOpen", buildOpenParams(LEVEL.replace("Arena", "Reloaded")));
  await page.locator("#title", { hasText: "Reloaded" }).waitFor();
});

test("the maplint/previewPage page displays the maplint/scene payload", options, async (t) => {
  const { request } = await startServer(t);
  const page = await createPage(t);
  await page.evaluate(() => {
    window.acquireVsCodeApi = () => ({ postMessage() {} });
  });
  await page.setContent((await request("maplint/previewPage", {})).result.html);
  const scene = (await request("maplint/scene", { textDocument })).result;
  await page.evaluate((scene) => postMessage({ type: "scene", scene }, "*"), scene);
  await page.locator("body[data-ready] #title", { hasText: "Arena" }).waitFor();
});

test("a file that is not open has no scene and no preview", options, async (t) => {
  const { request } = await startServer(t);
  const other = { textDocument: { uri: "untitled:other" } };
  assert.equal((await request("maplint/scene", other)).result, null);
  assert.match((await request("maplint/preview", other)).error.message, /not an open map/);
});
