// Shared fixtures. The environment variables MAPLINT_BINARY and CHROMIUM must be the paths of those programs.
import assert from "node:assert/strict";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

const { MAPLINT_BINARY, CHROMIUM } = process.env;
assert(MAPLINT_BINARY && CHROMIUM, "set MAPLINT_BINARY and CHROMIUM");
export const MAPLINT = resolve(MAPLINT_BINARY);

/** Markup that must be escaped. It is within the length limit of a level name. */
export const MARKUP_INJECTION = "</script><img/onerror=a()>&amp;";

/** A closed arena from -500 to 500, so that the center of the image is (0, 0). */
export const LEVEL = `LevelFormat 2
CTFGameType 10 3
LevelName Arena
Team Blue 0 0 1
Team Red 1 0 0
BarrierMaker 50 -500 -500 500 -500 500 500 -500 500 -500 -500
Spawn 0 -300 -300
Spawn 1 300 300
FlagItem 0 0 0
FlagItem 1 300 0
Turret 1 450 -200
`;

/** Two rooms, with a base of team 1 at the center of the image. */
export const GRID = `mapName: Rooms
mapWidth: 9
mapHeight: 5
teamPlay: yes
mapData: \\multiline: END
xxxxxxxxx
x  x    x
x  x1   x
x2 x  # x
xxxxxxxxx
END
`;

let browser;
before(async () => {
  const args = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"];
  browser = await chromium.launch({ executablePath: CHROMIUM, args });
});
after(() => browser?.close());

/** Creates a page that fails the test if its script throws, violates its content security policy or opens a dialog. */
export async function createPage(test) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 700 } });
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("dialog", (dialog) => errors.push(dialog.message()) && dialog.dismiss());
  page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

export function createDirectory(test, files) {
  const directory = mkdtempSync(join(tmpdir(), "maplint-"));
  test.after(() => rmSync(directory, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeAtomically(join(directory, name), text);
  return directory;
}

/** Replaces a file by renaming a temporary file, as editors do. */
export function writeAtomically(path, text) {
  writeFileSync(`${path}.new`, text);
  renameSync(`${path}.new`, path);
}
