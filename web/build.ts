// Bundles each page's script into the crate that embeds it. With --check, fails if a committed bundle is stale.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const BUNDLES = [
  { entryPoint: "src/preview/main.ts", outfile: "../ide/src/preview/assets/preview.bundle.js" },
  { entryPoint: "src/report/main.ts", outfile: "../render/assets/report.bundle.js" },
];

const { values: options } = parseArgs({ options: { check: { type: "boolean" } } });

for (const { entryPoint, outfile } of BUNDLES) {
  const { outputFiles } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entryPoint],
    bundle: true,
    format: "esm",
    target: "es2023",
    banner: { js: "// Generated from web/src. To update: npm --prefix web run build" },
    write: false,
  });
  const expected = outputFiles.map((file) => file.text).join("");
  const path = join(import.meta.dirname, outfile);
  if (!options.check) {
    await writeFile(path, expected);
  } else if ((await readFile(path, "utf8")) !== expected) {
    console.error(`${path} is stale; run \`npm --prefix web run build\``);
    process.exitCode = 1;
  }
}
