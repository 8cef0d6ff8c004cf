// Fails on an import that points the wrong way or makes a cycle, type imports included, and on an
// API that is not the web's in anything that lib/mod.ts reaches. docs/reference/architecture.md says why.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import ts from "typescript";

const LIBRARY =
  "text notices models/methods.ts settings statistics wasm tables attempts models bayes maps analysis " +
  "fit.ts practice banks course classroom experiments charts mod.ts server cli";
const TOP_FOLDERS = ["workers", "components", "islands", "routes"];
/** Each may import only from itself and those before it. */
const LAYERS = [...LIBRARY.split(" ").map((name) => `lib/${name}`), ...TOP_FOLDERS];

/** A family of test models, such as mltm/, which only lib/models/ may import. */
const FAMILY_FOLDER = /^lib\/models\/test\/[^/]+\//;

const files = ["lib", ...TOP_FOLDERS].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => join(folder, file.replaceAll("\\", "/")))
    .filter((file) => /\.tsx?$/.test(file) && !file.includes("/built/"))
);
const faults: string[] = [];
const visited = new Set<string>();

function layerOf(file: string): number {
  return LAYERS.findIndex((layer) => `${file}/`.startsWith(`${layer}/`));
}

/** Checks `file` and all that it reaches. `trail` is the chain of imports that led to it. */
function visit(file: string, trail: string[]): void {
  const chain = [...trail, file];
  if (trail.includes(file)) faults.push(`A cycle: ${chain.slice(trail.indexOf(file)).join(" → ")}`);
  if (visited.has(file) || !files.includes(file)) return;
  visited.add(file);
  if (layerOf(file) < 0) faults.push(`${file} is in no layer.`);

  const source = readFileSync(file, "utf8");
  const names = ts.preProcessFile(source).importedFiles.map(({ fileName }) => fileName);
  const api = names.find((name) => name.startsWith("node:")) ?? source.match(/\bDeno\.\w+/)?.[0];
  if (api && chain[0] === "lib/mod.ts") faults.push(`${file} uses ${api}; lib/mod.ts reaches it.`);
  for (const name of new Set(names.filter((name) => name.startsWith(".")))) {
    const target = join(dirname(file), name);
    if (FAMILY_FOLDER.test(target) && !file.startsWith("lib/models/")) {
      faults.push(
        `${file} imports ${target}. Outside lib/models/, ask lib/models/test/families.ts.`,
      );
    }
    if (layerOf(target) > layerOf(file)) faults.push(`${file} imports ${target}, a later layer.`);
    else visit(target, chain);
  }
}

for (const file of ["lib/mod.ts", ...files]) visit(file, []);
for (const fault of faults) console.error(fault);
Deno.exitCode = faults.length > 0 ? 1 : 0;
