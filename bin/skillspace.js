#!/usr/bin/env node
// The installed command. In a checkout, `deno task skillspace` runs lib/cli/main.ts instead.
import process from "node:process";

// Tasks need INIT_CWD to find the user's folder. Here it would be left over from some npm script,
// and would move every relative path.
delete process.env.INIT_CWD;

await import("../dist/lib/cli/main.js");
