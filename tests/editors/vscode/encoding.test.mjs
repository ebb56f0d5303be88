import { writeFile } from "node:fs/promises";
import { after, before } from "node:test";
import { Workbench } from "./workbench.mjs";

const encodeLatin1 = (text) => Buffer.from(text, "latin1");
const concatBytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

/** Longer than the prefix from which VS Code guesses the encoding. */
const PADDING = "# a long preamble\n".repeat(10_000);
const HIGH_BYTES = Buffer.from(Array.from({ length: 128 }, (_, index) => 128 + index));
const LATE_LATIN_1 = concatBytes(`# é\n${PADDING}`, encodeLatin1("LevelName é\n"));
const GRID = "mapData: \\multiline: END\nxéx\nEND\n";

const ROUND_TRIP_CASES = {
  "one-letter.xp": { bytes: "mapName: é\n", visibleText: "mapName: é" },
  "late-utf8.xp": { bytes: `${PADDING}mapName: é\n`, visibleText: "preamble", encoding: "UTF-8" },
  "late-latin1.level": { bytes: encodeLatin1(`${PADDING}LevelName é\n`), visibleText: "preamble" },
  "mixed.level": { bytes: LATE_LATIN_1, visibleText: "# Ã©" },
  "every-byte.xp": { bytes: concatBytes("mapName: ", HIGH_BYTES), visibleText: "mapName" },
  "latin1.xp2": { bytes: encodeLatin1("<XPilotMap><!-- é --></XPilotMap>\n"), visibleText: "é" },
  "crlf.xp": {
    bytes: encodeLatin1("mapName: é\r\nmapData: \\multiline: END\r\nx  \r\nEND"),
    visibleText: "mapName: é",
  },
};

/** `expected` is the file's content after "Łukasz é " is typed at column 2. */
const TYPING_CASES = {
  "type-ascii.xp": { bytes: "# a\n", expected: "# Łukasz é a\n" },
  "type-ascii.level": { bytes: "# a\n", expected: "# Łukasz é a\n" },
  "type-utf8.xp": { bytes: "# Zoë\n", expected: "# Łukasz é Zoë\n" },
  "type-latin1.level": { bytes: encodeLatin1("# Zoë\n"), expected: "# Łukasz é Zoë\n" },
  "type-mixed.level": { bytes: concatBytes(encodeLatin1("# Zoë\n"), "# 地図\n"), expected: "# Łukasz é Zoë\n# 地図\n" },
};

const workbench = new Workbench();
const waitForEncoding = (name) => workbench.getStatusItem("status.editor.encoding").getByText(name).waitFor();

before(async () => {
  const cases = Object.entries({ ...ROUND_TRIP_CASES, ...TYPING_CASES });
  await workbench.start({
    files: {
      ...Object.fromEntries(cases.map(([file, { bytes }]) => [file, bytes])),
      "misdecoded.md": concatBytes("# é\n", encodeLatin1("# à é\n# ù\n")),
      "replaced.level": "LevelName Café\n",
      "grid-byte.xp": encodeLatin1(`# \n${GRID}`),
      "unformatted.xp": "# \n",
      "accent.xp": "# \n",
    },
    settings: { "files.encoding": "windows1251", "[markdown]": { "files.encoding": "utf8" } },
  });
  await workbench.waitForActivation();
});
after(() => workbench.stop());

for (const [file, { bytes, visibleText, encoding }] of Object.entries(ROUND_TRIP_CASES)) {
  workbench.defineTest(`${file}: a save preserves every byte`, async () => {
    await workbench.openFile(file);
    await workbench.getLine(file, visibleText).waitFor();
    if (encoding) {
      await waitForEncoding(encoding);
    }
    await workbench.pressKeys("Control+Home", "#");
    await workbench.saveFile();
    await workbench.waitForBytes(file, concatBytes("#", bytes));
  });
}

for (const [file, { expected }] of Object.entries(TYPING_CASES)) {
  workbench.defineTest(`${file}: a character outside Latin-1 is saved as UTF-8`, async () => {
    await workbench.openFile(file);
    await workbench.goToPosition(0, 2);
    await workbench.page.keyboard.type("Łukasz é ");
    await workbench.saveFile();
    await workbench.waitForBytes(file, expected);
    await workbench.waitForLines(file, 0, expected.trimEnd().split("\n"));
    await waitForEncoding("UTF-8");

    await workbench.pressKeys("Control+End");
    await workbench.page.keyboard.type("#ź");
    await workbench.saveFile();
    await workbench.waitForBytes(file, `${expected}#ź`);
  });
}

workbench.defineTest("a Latin-1 character in an ASCII block map is saved as Latin-1", async () => {
  await workbench.openFile("accent.xp");
  await workbench.pressKeys("End");
  await workbench.page.keyboard.type("é");
  await workbench.saveFile();
  await workbench.waitForBytes("accent.xp", encodeLatin1("# é\n"));
});

workbench.defineTest("transcoding leaves the bytes of grid rows unchanged", async () => {
  await workbench.openFile("grid-byte.xp");
  await workbench.pressKeys("End");
  await workbench.page.keyboard.type("Ł");
  await workbench.saveFile();
  await workbench.waitForBytes("grid-byte.xp", concatBytes("# Ł\n", encodeLatin1(GRID)));
});

workbench.defineTest("a save that skips the will-save edits loses no character", async () => {
  await workbench.openFile("unformatted.xp");
  await workbench.pressKeys("End");
  await workbench.page.keyboard.type("Ł");
  await workbench.runCommand("File: Save without Formatting");
  await workbench.waitForBytes("unformatted.xp", "# Ł\n");
  await workbench.waitForLines("unformatted.xp", 0, ["# Ł"]);
});

workbench.defineTest("a map that is edited before it can be reopened loses no character", async () => {
  // The extension ignores the file while its language is Markdown.
  await workbench.openFile("misdecoded.md");
  await workbench.pressKeys("ArrowDown", "#");
  await workbench.runCommand("Change Language Mode");
  await workbench.page.locator(".quick-input-box input").fill("Bitfighter");
  await workbench.page.locator(".quick-input-list .monaco-list-row", { hasText: "Bitfighter Level" }).first().click();
  await workbench.waitForLines("misdecoded.md", 0, ["# é", "## à é", "# ù"]);
  await workbench.saveFile();
  await workbench.waitForBytes("misdecoded.md", "# é\n## à é\n# ù\n");
});

workbench.defineTest("an open map that is replaced on disk by Latin-1 is reopened as Latin-1", async () => {
  await workbench.openFile("replaced.level");
  await waitForEncoding("UTF-8");
  await writeFile(workbench.resolvePath("replaced.level"), encodeLatin1("LevelName Zoë\n"));
  await workbench.runCommand("File: Revert File");
  await waitForEncoding("ISO 8859-1");
  await workbench.getLine("replaced.level", "Zoë").waitFor();
});
