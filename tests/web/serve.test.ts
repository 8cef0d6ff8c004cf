import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { jobArguments, serverArguments } from "../../lib/server/sandbox.ts";
import { DEFAULT_SETTINGS } from "../../lib/server/settings.ts";
import { inScratchFolder, ROOT, skillspace } from "../support/cli.ts";
import { greeting, startServer } from "../support/server.ts";

Deno.test("serve works from any folder, on loopback, and ends with its launcher", () =>
  inScratchFolder(async (folder) => {
    const launcher = new Deno.Command(Deno.execPath(), {
      args: [
        "run",
        "-q",
        "-A",
        join(ROOT, "lib/cli/main.ts"),
        "serve",
        "--port",
        "0",
        "--data",
        "a, b",
      ],
      cwd: folder,
      env: { INIT_CWD: folder },
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    try {
      const { link } = await greeting(launcher.stdout);
      assert.match(link, /^http:\/\/127\.0\.0\.1:\d+\/\?token=\w{48}$/);
      assert.deepEqual(await (await fetch(new URL("/healthz", link))).json(), { status: "ok" });
      assert.match(await (await fetch(new URL("/logo.svg", link))).text(), /<svg/);
      assert.ok(existsSync(join(folder, "a, b", "skillspace.db")));
    } finally {
      launcher.kill("SIGKILL");
    }
    // The server shares this pipe, so it closes only when the server has gone too.
    assert.equal(await launcher.stderr.text(), "");
    await launcher.status;
  }));

Deno.test("serve says why it cannot start", () =>
  inScratchFolder(async (folder) => {
    await using server = await startServer();
    await Deno.writeTextFile(join(folder, "file"), "");
    const cases = [
      [["--port", new URL(server.url).port], 1, /it is in use/],
      [["--port", "0", "--data", server.data], 1, /Another server is using/],
      [["--data", "file"], 1, /Cannot keep data in "file"/],
      [["--port", "http"], 2, /--port takes a whole number/],
      [["--origin", "example.org"], 2, /--origin takes an address/],
    ];
    for (const [flags, expected, message] of cases) {
      const { code, stderr } = await skillspace(["serve", ...flags], { folder });
      assert.equal(code, expected);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /^\s+at /m);
    }
  }));

Deno.test("the server and its jobs get no permission without a scope", () => {
  const grants = (args) => args.filter((flag) => /^(--allow|-A)/.test(flag));
  const server = grants(serverArguments({ ...DEFAULT_SETTINGS, data: "/data" }, "/deno"));
  assert.ok(server.every((flag) => flag.includes("=")));
  assert.ok(
    server.includes("--allow-write=/data") && server.includes("--allow-net=127.0.0.1:8000"),
  );
  assert.deepEqual(grants(jobArguments(64)), [`--allow-read=${ROOT}`, "--allow-sys=cpus"]);
});
