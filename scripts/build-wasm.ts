// Compiles the core, then embeds it in a module, which every runtime and bundler can import
// without file or network access.
import asc from "assemblyscript/asc";
import { Buffer } from "node:buffer";

const { error, stderr } = await asc.main(["--config", "asconfig.json"]);
if (error) {
  console.error(stderr.toString(), error.message);
  Deno.exit(1);
}
const base64 = Buffer.from(await Deno.readFile("lib/wasm/built/core.wasm")).toString("base64");
await Deno.writeTextFile(
  "lib/wasm/built/core.ts",
  `export const CORE_BASE64: string = "${base64}";\n`,
);
