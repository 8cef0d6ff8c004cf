// Builds what browsers load into static/built/, and lists routes and islands for the host.
//   islands/NAME.tsx  a bundle each; what they share, Preact included, is split into chunks
//   workers/NAME.ts   /built/workers/NAME.js, for `new Worker(address, { type: "module" })`
//   static/styles/NAME.css  /built/styles/NAME.css, lowered for older browsers
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import * as esbuild from "esbuild";
import { transform } from "lightningcss";
import { REPORT_STYLES } from "../lib/charts/report/styles.ts";
import { CHART_STYLES } from "../lib/charts/styles.ts";

const BUILT = "static/built";
const CLIENT = "lib/server/host/client.ts";
const FONTS = { "Inter": "inter", "Source Serif": "source-serif-4" };

/** The oldest browsers that syntax is lowered for. docs/reference/course.md says what each page needs. */
const OLDEST = { chrome: 105, firefox: 121, safari: 15 };

const BROWSER: esbuild.BuildOptions = {
  bundle: true,
  format: "esm",
  target: Object.entries(OLDEST).map(([browser, version]) => browser + version),
  minify: true,
  jsx: "automatic",
  jsxImportSource: "preact",
  // The library reaches for these only where there is no browser.
  external: ["node:*"],
  logLevel: "warning",
};

function modulesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => `${folder}/${file.replaceAll("\\", "/")}`)
    // As in Fresh, a folder such as `(_components)` holds no routes.
    .filter((file) => /\.tsx?$/.test(file) && !file.includes("/(_"))
    .sort();
}

/** Returns the address of each entry's bundle. */
async function bundleIslands(entryPoints: string[]): Promise<Map<string | undefined, string>> {
  const { metafile } = await esbuild.build({
    ...BROWSER,
    entryPoints,
    splitting: true,
    outdir: `${BUILT}/islands`,
    entryNames: "[name]-[hash]",
    metafile: true,
  });
  return new Map(
    Object.entries(metafile.outputs).map(([path, { entryPoint }]) => [
      entryPoint,
      path.replace(/^static/, ""),
    ]),
  );
}

/** The imports are static, so that the server can be type-checked and bundled like any module. */
function writeManifest(islands: string[], bundles: Map<string | undefined, string>): void {
  const routes = modulesIn("routes");
  const files = [...routes, ...islands];
  const entry = (key: string, file: string): string => `"${key}": $${files.indexOf(file)}`;
  const routeName = (file: string): string => file.replace(/^routes|\.tsx?$/g, "");
  mkdirSync("lib/server/built", { recursive: true });
  writeFileSync(
    "lib/server/built/manifest.ts",
    `import type { Manifest } from "../host/manifest.ts";
${files.map((file, at) => `import * as $${at} from "../../../${file}";`).join("\n")}

export const manifest: Manifest = {
  routes: { ${routes.map((file) => entry(routeName(file), file)).join(", ")} },
  islands: { ${islands.map((file) => entry(bundles.get(file)!, file)).join(", ")} },
  client: "${bundles.get(CLIENT)}",
};
`,
  );
}

function copyFonts(): void {
  const faces = Object.entries(FONTS).flatMap(([family, name]) => {
    const source = `node_modules/@fontsource-variable/${name}`;
    cpSync(`${source}/LICENSE`, `${BUILT}/fonts/${name}-licence.txt`);
    // The last face is tried first, so the extended letters load only for names that have them.
    return ["latin-ext", "latin"].map((subset) => {
      const file = `${name}-${subset}-wght-normal.woff2`;
      cpSync(`${source}/files/${file}`, `${BUILT}/fonts/${file}`);
      const range = subset === "latin" ? "" : "unicode-range: U+100-2FF, U+1E00-1EFF;";
      return `@font-face { font-family: "${family}"; font-weight: 200 900; font-display: swap;
  src: url(fonts/${file}); ${range} }\n`;
    });
  });
  writeFileSync(`${BUILT}/fonts.css`, faces.join(""));
}

function copyKatex(): void {
  const source = "node_modules/katex";
  cpSync(`${source}/LICENSE`, `${BUILT}/katex/licence.txt`);
  cpSync(`${source}/dist/katex.min.css`, `${BUILT}/katex/katex.min.css`);
  cpSync(`${source}/dist/fonts`, `${BUILT}/katex/fonts`, {
    recursive: true,
    filter: (path) => !/\.(ttf|woff)$/.test(path),
  });
}

/** Rewrites nesting, `light-dark()` and ranges in media queries, and adds prefixes. */
function writeStyles(filename: string, css: string): void {
  // A strict bound would become `not (min-width: …)`, which Safari reads no earlier than ranges.
  const bounded = css.replace(
    /\((width|height) < ([\d.]+)/g,
    (_, side, size) => `(max-${side}: ${size - 0.001}`,
  );
  const code = new TextEncoder().encode(bounded);
  const versions = Object.entries(OLDEST).map(([browser, major]) => [browser, major << 16]);
  const targets = Object.fromEntries(versions);
  writeFileSync(`${BUILT}/${filename}`, transform({ filename, code, targets, minify: true }).code);
}

rmSync(BUILT, { recursive: true, force: true });
const islands = modulesIn("islands");
writeManifest(islands, await bundleIslands([CLIENT, ...islands]));
// Split, so that the libraries for workbooks and Parquet load only when such a file is opened.
await esbuild.build({
  ...BROWSER,
  entryPoints: modulesIn("workers"),
  splitting: true,
  outdir: `${BUILT}/workers`,
});
copyFonts();
copyKatex();
mkdirSync(`${BUILT}/styles`);
for (const file of readdirSync("static/styles")) {
  writeStyles(`styles/${file}`, readFileSync(`static/styles/${file}`, "utf8"));
}
writeStyles("charts.css", CHART_STYLES);
writeStyles("report.css", REPORT_STYLES);
await esbuild.stop();
