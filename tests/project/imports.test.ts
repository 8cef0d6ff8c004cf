import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { inScratchFolder, ROOT } from "../support/cli.ts";

const SOUND = {
  "lib/mod.ts": 'export * from "./models/fit.ts";',
  "lib/models/fit.ts": 'import "../text/errors.ts"; // import "../cli/main.ts";',
  "lib/text/errors.ts": "",
  "lib/cli/main.ts": 'import "node:fs"; import "../models/fit.ts"; Deno.exit();',
  "workers/lab.ts": "",
  "components/Card.tsx": "",
  "islands/Lab.tsx": 'import "../components/Card.tsx";',
  "routes/index.tsx": 'import "../islands/Lab.tsx";',
};

const check = (files) =>
  inScratchFolder((cwd) => {
    for (const [name, source] of Object.entries(files)) {
      Deno.mkdirSync(dirname(join(cwd, name)), { recursive: true });
      Deno.writeTextFileSync(join(cwd, name), source);
    }
    // The configuration pins `typescript`, and -q keeps Deno's own downloads out of the faults.
    const [config, script] = ["deno.json", "scripts/check-imports.ts"].map((at) => join(ROOT, at));
    const args = ["run", "-q", "-A", "--config", config, script];
    const { code, stderr } = new Deno.Command(Deno.execPath(), { args, cwd }).outputSync();
    return { code, faults: new TextDecoder().decode(stderr).split("\n").filter(Boolean).sort() };
  });

Deno.test("the check of imports passes sound layers, and names each fault", async () => {
  assert.deepEqual(await check(SOUND), { code: 0, faults: [] });
  const faulty = {
    ...SOUND,
    "lib/models/fit.ts": 'import "./model.ts"; import "../text/errors.ts"; Deno.cwd();',
    "lib/models/model.ts": 'import type { Fit } from "./fit.ts";',
    "lib/text/errors.ts": 'import "node:util"; await import("../models/fit.ts");',
    "lib/heap/things.ts": "",
    "lib/analysis/a.ts": 'import "../models/test/mltm/b.ts";',
    "components/Card.tsx": 'export type { Props } from "../islands/Lab.tsx";',
  };
  assert.deepEqual(await check(faulty), {
    code: 1,
    faults: [
      "A cycle: lib/models/fit.ts → lib/models/model.ts → lib/models/fit.ts",
      "components/Card.tsx imports islands/Lab.tsx, a later layer.",
      "lib/analysis/a.ts imports lib/models/test/mltm/b.ts. Outside lib/models/, ask lib/models/test/families.ts.",
      "lib/heap/things.ts is in no layer.",
      "lib/models/fit.ts uses Deno.cwd; lib/mod.ts reaches it.",
      "lib/text/errors.ts imports lib/models/fit.ts, a later layer.",
      "lib/text/errors.ts uses node:util; lib/mod.ts reaches it.",
    ],
  });
});
