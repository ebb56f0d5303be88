import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createDirectory, createPage, GRID, LEVEL, MAPLINT, MARKUP_INJECTION } from "./support.mjs";

const options = { timeout: 180_000 };

async function openReport(t, files) {
  const cwd = createDirectory(t, files);
  execFileSync(MAPLINT, ["report", "--isolated", "-o", "report.html"], { cwd, stdio: "ignore" });
  const page = await createPage(t);
  await page.goto(pathToFileURL(join(cwd, "report.html")).href);
  await page.locator("#visible-count", { hasText: "shown" }).waitFor();
  return { page, getVisibleNames: () => page.locator("tbody tr:visible b").allTextContents() };
}

const MAPS = {
  "1.xp": GRID,
  "2.level": `${LEVEL}MaxPlayers 10\n`,
  "3.level": `${LEVEL.replace("Arena", "Broken")}MaxPlayers 9\nSpwan 0 1 1\nTuret 0 1 1\nBarier 1\nFlagItem x\nMine\n`,
};

test("a header click sorts numerically, and a second click reverses the order", options, async (t) => {
  const { page, getVisibleNames } = await openReport(t, MAPS);
  const sortByColumn = (name) => page.getByRole("button", { name }).click().then(getVisibleNames);
  assert.deepEqual(await getVisibleNames(), ["Rooms", "Arena", "Broken"]);
  assert.deepEqual(await sortByColumn("Map"), ["Arena", "Broken", "Rooms"]);
  assert.deepEqual(await sortByColumn("Map"), ["Rooms", "Broken", "Arena"]);
  assert.deepEqual(await sortByColumn("Players"), ["Arena", "Broken", "Rooms"]);
  assert.deepEqual((await sortByColumn("Findings")).at(0), "Broken");
});

test("filters are combined", options, async (t) => {
  const { page, getVisibleNames } = await openReport(t, MAPS);
  await page.getByLabel("Search").fill("ROOMS 1.xp");
  assert.deepEqual(await getVisibleNames(), ["Rooms"]);
  await page.getByLabel("Search").fill("");
  await page.getByLabel("Game").selectOption("Bitfighter");
  assert.deepEqual(await getVisibleNames(), ["Arena", "Broken"]);
  await page.getByLabel("Findings").selectOption("With errors");
  assert.deepEqual(await getVisibleNames(), ["Broken"]);
  await page.getByLabel("Room for").fill("10");
  assert.equal(await page.locator("#visible-count").textContent(), "0 shown");
});

test("thumbnails load, and map text is escaped", options, async (t) => {
  const { page, getVisibleNames } = await openReport(t, {
    "a.level": `${LEVEL.replace("Arena", MARKUP_INJECTION)}${MARKUP_INJECTION} 1\n`,
  });
  assert.deepEqual(await getVisibleNames(), [MARKUP_INJECTION]);
  assert.equal(await page.locator("img").count(), 1);
  await page.waitForFunction(() => document.querySelector("img").naturalWidth === 200);
  await page.locator("summary").click();
  await page.locator("li", { hasText: "</script>" }).waitFor();
});

test("the fairness column sorts the largest spread first, and maps without trips last", options, async (t) => {
  const fairLevel = LEVEL.replace("FlagItem 0 0 0", "FlagItem 0 -300 0");
  const { page, getVisibleNames } = await openReport(t, {
    "1.xp": GRID,
    "2.level": fairLevel.replace("Arena", "Fair"),
    "3.level": fairLevel.replace("Arena", "Unfair").replace("Spawn 0 -300 -300", "Spawn 0 200 0"),
  });
  await page.getByRole("button", { name: "Fairness" }).click();
  assert.deepEqual(await getVisibleNames(), ["Unfair", "Fair", "Rooms"]);
});
