import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { createDirectory, createPage, GRID, LEVEL, MAPLINT, MARKUP_INJECTION, writeAtomically } from "./support.mjs";

const options = { timeout: 180_000 };

async function startPreview(t, name, text) {
  const cwd = createDirectory(t, { [name]: text });
  const server = spawn(MAPLINT, ["preview", "--no-open", "--isolated", name], {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => server.kill());
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const readOutputLine = async () => (await lines.next()).value;
  return { server, readOutputLine, url: await readOutputLine(), path: join(cwd, name), page: await createPage(t) };
}

async function openPreview(t, name, text) {
  const preview = await startPreview(t, name, text);
  await preview.page.goto(preview.url);
  await preview.page.locator("body[data-ready]").waitFor();
  return preview;
}

async function getCanvasCenter(page) {
  const { width, height } = await page.locator("#overlay").boundingBox();
  return [width / 2, height / 2];
}

const waitForText = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

/** Waits until the painted state of the scene canvas at `[x, y]` equals `expected`. */
function waitForPixel(page, [x, y], expected) {
  const check = ([x, y, expected]) =>
    document.getElementById("map").getContext("2d").getImageData(x, y, 1, 1).data[3] > 0 === expected;
  return page.waitForFunction(check, [x, y, expected]);
}

test("hovering shows the name of an object, and a click prints its line", options, async (t) => {
  const { page, readOutputLine } = await openPreview(t, "a.level", LEVEL);
  await page.mouse.move(...(await getCanvasCenter(page)));
  await waitForText(page, "#tooltip", "FlagItem · Blue · line 9");
  await waitForText(page, "#coordinates", /^0, 0$/);
  await page.mouse.click(...(await getCanvasCenter(page)));
  assert.equal(await readOutputLine(), "a.level:9:1");
});

test("a click on a block prints its line and column", options, async (t) => {
  const { page, readOutputLine } = await openPreview(t, "a.xp", GRID);
  await page.mouse.click(...(await getCanvasCenter(page)));
  await waitForText(page, "#tooltip", "base · team 1 · line 8");
  await waitForText(page, "#coordinates", "block 4, 2");
  assert.equal(await readOutputLine(), "a.xp:8:5");
});

test("a drag pans, the wheel zooms around the pointer, and a save keeps the view", options, async (t) => {
  const { page, path, readOutputLine } = await openPreview(t, "a.level", LEVEL);
  const [x, y] = await getCanvasCenter(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 100, y + 50, { steps: 3 });
  await page.mouse.up();
  // The flag's pennant is 10 units above its position: 6 pixels now, and 26 once the scale is four times as large.
  await waitForPixel(page, [x - 100, y + 24], false);
  for (let step = 0; step < 4; step++) await page.mouse.wheel(0, -150);
  await waitForPixel(page, [x - 100, y + 24], true);

  writeAtomically(path, LEVEL.replace("LevelName Arena", "\nLevelName Renamed"));
  await waitForText(page, "#title", "Renamed");
  await page.mouse.click(x - 100, y + 50);
  assert.equal(
    await readOutputLine(),
    "a.level:10:1",
    "the drag must print nothing, and the save must keep the camera",
  );

  await page.getByRole("button", { name: "Fit" }).click();
  await page.mouse.move(x, y);
  await waitForText(page, "#tooltip", "FlagItem · Blue");
});

test("the panel shows team counts, and a click on a finding prints its line", options, async (t) => {
  const { page, readOutputLine } = await openPreview(t, "a.level", `${LEVEL}Spwan 0 1 1\n`);
  assert.deepEqual(await page.locator("#team-counts tr > *").allTextContents(), [
    "● Blue",
    "1",
    "0",
    "1",
    "● Red",
    "1",
    "1",
    "1",
  ]);
  await page.locator("#findings button", { hasText: "line 12" }).click();
  assert.equal(await readOutputLine(), "a.level:12:1");
});

test("the overlay shades only what the chosen team can reach", options, async (t) => {
  const { page } = await openPreview(t, "a.xp", GRID);
  const [x, y] = await getCanvasCenter(page);
  const block = (2 * x) / 9.45;
  const left = [x - 2 * block, y];
  const right = [x + 2 * block, y];
  for (const [label, inLeft, inRight] of [
    ["team 1", false, true],
    ["team 2", true, false],
    ["Hidden", false, false],
  ]) {
    await page.getByLabel("Reachable area").selectOption({ label });
    await waitForPixel(page, left, inLeft);
    await waitForPixel(page, right, inRight);
  }
});

test("map text is escaped", options, async (t) => {
  const level = `${LEVEL.replace("Arena", MARKUP_INJECTION).replace("Blue", MARKUP_INJECTION)}${MARKUP_INJECTION} 1\nTextItem -1 -99 0 99 0 20 ${MARKUP_INJECTION}\n`;
  const { page } = await openPreview(t, "a.level", level);
  assert.equal(await page.locator("#title").textContent(), MARKUP_INJECTION);
  await page.mouse.move(...(await getCanvasCenter(page)));
  await waitForText(page, "#tooltip", MARKUP_INJECTION);
  assert.equal(await page.locator("img").count(), 0);
});

test("the page reports a deleted file and a stopped server", options, async (t) => {
  const { page, path, server } = await openPreview(t, "a.level", LEVEL);
  rmSync(path);
  await waitForText(page, "#error", "a.level");
  writeAtomically(path, LEVEL);
  await page.locator("#error").waitFor({ state: "hidden" });
  server.kill();
  await waitForText(page, "#error", "no longer");
});

for (const [name, text, cursor, highlightedName, clicked] of [
  ["a.level", LEVEL, { line: 10, character: 3 }, "Turret", { line: 8, character: 0 }],
  ["a.xp", GRID, { line: 8, character: 6 }, "Fuel station", { line: 7, character: 4 }],
]) {
  test(`in a VS Code panel, the cursor highlights its object in ${name}`, options, async (t) => {
    const { page, url } = await startPreview(t, name, text);
    const { model } = await (await fetch(`${url}next/0/0`)).json();
    await page.addInitScript(() => {
      window.sentMessages = [];
      window.acquireVsCodeApi = () => ({ postMessage: (message) => window.sentMessages.push(message) });
    });
    await page.goto(url);
    await page.evaluate(
      (messages) => {
        for (const message of messages) postMessage(message);
      },
      [
        { type: "scene", scene: JSON.stringify(model) },
        { type: "cursor", ...cursor },
      ],
    );
    await page.locator(`body[data-lit^="${highlightedName}"]`).waitFor();
    await page.mouse.click(...(await getCanvasCenter(page)));
    await page.waitForFunction(() => window.sentMessages.length === 2);
    assert.deepEqual(await page.evaluate(() => window.sentMessages), [
      { type: "ready" },
      { type: "reveal", ...clicked },
    ]);
  });
}

test("routes are requested and drawn only while their checkbox is checked", options, async (t) => {
  const { page, path, url } = await startPreview(t, "a.level", LEVEL);
  let requestCount = 0;
  page.on("request", (request) => {
    if (request.url().endsWith("/routes")) requestCount += 1;
  });
  await page.goto(url);
  await page.locator("body[data-ready]").waitFor();
  const [x, y] = await getCanvasCenter(page);
  const territoryPoint = [x - 260, y - 100];
  await waitForPixel(page, territoryPoint, false);
  assert.equal(requestCount, 0);

  await page.getByLabel("Routes and territory").check();
  await waitForPixel(page, territoryPoint, true);
  await waitForText(page, "#route-legend", "shortest scoring trip");
  await page.getByLabel("Routes and territory").uncheck();
  await waitForPixel(page, territoryPoint, false);
  assert.equal(requestCount, 1);

  await page.getByLabel("Routes and territory").check();
  await waitForPixel(page, territoryPoint, true);
  writeAtomically(path, LEVEL.replaceAll(/^(Spawn|FlagItem).*\n/gm, ""));
  await waitForText(page, "#route-legend", "no routes");
  await waitForPixel(page, territoryPoint, false);
});
