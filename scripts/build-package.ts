// Builds the npm package into dist/, which mirrors the checkout, so that a module finds its workers
// and data at the same relative addresses in both.
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { generateDtsBundle } from "dts-bundle-generator";
import * as esbuild from "esbuild";
import { licenceNotices } from "./package/licences.ts";
import { compileModules } from "./package/modules.ts";
import { bundleLibraries } from "./package/vendor.ts";

const SOURCE_FOLDERS = ["lib", "routes", "components", "islands", "workers"];
/** Named one by one, since some of data/ may be shared only for research. */
const DATA_FILES = ["README.md", "fraction-subtraction.csv", "fraction-subtraction-q.csv"];

function sourcesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => /(?<!\.d)\.tsx?$/.test(file))
    .map((file) => `${folder}/${file}`);
}

/** One file with the public types alone, so that it needs no other package's. */
function publicTypes(): string {
  const [types] = generateDtsBundle([{ filePath: "lib/mod.ts", output: { noBanner: true } }], {
    preferredConfigPath: "scripts/package/tsconfig.library.json",
  });
  return types;
}

rmSync("dist", { recursive: true, force: true });
const libraries = await compileModules(SOURCE_FOLDERS.flatMap(sourcesIn));
const bundledFiles = await bundleLibraries(libraries);
await esbuild.stop();
writeFileSync("dist/THIRD-PARTY-LICENCES.md", licenceNotices(bundledFiles));
writeFileSync("dist/lib/mod.d.ts", publicTypes());
cpSync("lib/wasm/built/core.wasm", "dist/core.wasm");
cpSync("static", "dist/static", { recursive: true });
for (const file of DATA_FILES) cpSync(`data/${file}`, `dist/data/${file}`);
