import assert from "node:assert/strict";
import { join } from "node:path";
import * as esbuild from "esbuild";
import ts from "typescript";
import * as library from "../../lib/mod.ts";
import { ROOT } from "../support/cli.ts";
import { projectWith, TARBALL } from "./project.ts";

const project = projectWith(TARBALL, "@types/node@20.19.43");
const manual = (page) => Deno.readTextFileSync(join(ROOT, "docs/reference", page));

/** A page's `ts` blocks, which continue one another, as one module. */
function examplesOf(page) {
  const blocks = Array.from(manual(page).matchAll(/^```ts\n([^]*?)^```/gm), ([, code]) => code);
  assert.ok(blocks.length > 0);
  return blocks.join("\n");
}

function unnamedIn(page, names) {
  return names.filter((name) => !new RegExp(`\`${name}\\b`).test(manual(page)));
}

function typeErrors(files, options) {
  const program = ts.createProgram(files, {
    strict: true,
    noEmit: true,
    typeRoots: [project.path("node_modules/@types")],
    ...ts.convertCompilerOptionsFromJson(options, project.folder).options,
  });
  return ts.getPreEmitDiagnostics(program).map(({ file, messageText }) =>
    `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`
  );
}

for (const page of ["library.md", "wasm.md"]) {
  Deno.test(`the examples in docs/${page} pass strict TypeScript, and run in Node`, () => {
    const source = examplesOf(page);
    project.write("examples.ts", source);
    const options = { module: "nodenext", lib: ["es2022", "dom"], types: ["node"] };
    assert.deepEqual(typeErrors([project.path("examples.ts")], options), []);
    project.write("examples.js", ts.transpile(source, { target: ts.ScriptTarget.ES2022 }));
    project.run("node", "examples.js");
  });
}

Deno.test("docs/reference/library.md names everything that the package exports", () => {
  const listing = 'console.log(Object.keys(await import("skillspace")).join())';
  const exported = project.run("node", "--input-type=module", "-e", listing).trim().split(",");
  assert.deepEqual(exported, Object.keys(library));
  assert.deepEqual(unnamedIn("library.md", exported), []);
});

Deno.test("the core has every export that docs/reference/wasm.md calls stable", () => {
  const bytes = Deno.readFileSync(project.path("node_modules/skillspace/dist/core.wasm"));
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(bytes)).map(({ name }) =>
    name
  );
  const stable = manual("wasm.md").match(/(?<=^\| `)\w+(?=\()/gm);
  assert.deepEqual(stable.filter((name) => !exported.includes(name)), []);
});

Deno.test("the types refuse a wrong call, with only Node's types or only a browser's", () => {
  project.write(
    "wrong.ts",
    'import { fit, responsesFrom } from "skillspace";\nfit(responsesFrom([]), { method: "guess" });',
  );
  const node = { module: "nodenext", lib: ["es2022"], types: ["node"] };
  const browser = { module: "preserve", lib: ["es2022", "dom"], types: [] };
  for (const options of [node, browser]) {
    const errors = typeErrors([project.path("wrong.ts")], options);
    assert.equal(errors.length, 1, errors.join("\n"));
    assert.match(errors[0], /"guess"' is not assignable/);
  }
});

Deno.test("the library and the commands use nothing newer than Node 20 has", () => {
  const errors = typeErrors(["lib/mod.ts", "lib/cli/main.ts"].map((file) => join(ROOT, file)), {
    module: "preserve",
    lib: ["es2023", "es2024.string", "dom"],
    types: ["node"],
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    jsx: "react-jsx",
    jsxImportSource: "preact",
  });
  // Under Node, `backup` and `restore` stop before they load the server's store.
  const missing = errors.filter((error) => /does not exist|Cannot find name/.test(error))
    .filter((error) => !error.startsWith(join(ROOT, "lib/server/store/")));
  // Node 20 has resizable buffers, though not the rest of ES2024's.
  assert.deepEqual(missing.filter((error) => !/'(resize|maxByteLength)'/.test(error)), []);
});

Deno.test("a browser bundle holds only what it uses", { sanitizeResources: false }, async () => {
  async function bundle(contents, options = {}) {
    const { metafile, outputFiles } = await esbuild.build({
      stdin: { contents, resolveDir: project.folder },
      bundle: true,
      minify: true,
      format: "esm",
      write: false,
      metafile: true,
      logLevel: "error",
      ...options,
    });
    const [{ inputs }] = Object.values(metafile.outputs);
    const files = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
    return { files: files.join("\n"), bytes: outputFiles[0].contents.length };
  }
  const only = (name) => bundle(`export { ${name} } from "skillspace";`);
  try {
    assert.equal((await bundle('import "skillspace";')).bytes, 0);
    assert.doesNotMatch((await only("responsesFrom")).files, /wasm|vendor|models\//);
    assert.doesNotMatch((await only("predict")).files, /bayes|tables\/|marginal\/|ml-matrix/);
    assert.doesNotMatch((await only("classify")).files, /models\/|excel|ml-matrix/);
    // A found skill is named with Naive Bayes's terms, so a fit holds the classifier.
    assert.doesNotMatch(
      (await only("fit")).files,
      /bayes\/(lab|reading|file)\/|experiments|excel/,
    );
    assert.doesNotMatch((await bundle('export * from "skillspace";')).files, /\/cli\/|plot|preact/);
  } finally {
    await esbuild.stop();
  }
});
