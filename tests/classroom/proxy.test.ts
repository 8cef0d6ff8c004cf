import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { WRONG_CODES_AT_ONCE } from "../../lib/server/classroom/guess-limit.ts";
import { inScratchFolder, ROOT } from "../support/cli.ts";
import { startServer } from "../support/server.ts";
import { createClass, joinClass } from "./school.ts";

const NGINX = Deno.env.get("PATH").split(delimiter).map((folder) => join(folder, "nginx")).find(
  existsSync,
);
// Only Linux has more than one loopback address to call from.
const ignore = !Deno.env.get("REQUIRE_NGINX") && (NGINX === undefined || Deno.build.os !== "linux");
if (ignore) console.warn("Skipping the proxy's test: it needs nginx on the PATH, and Linux.");

function post(port, localAddress, fields, headers = {}) {
  return new Promise((resolve, reject) => {
    const type = { "content-type": "application/x-www-form-urlencoded", connection: "close" };
    const options = { host: "127.0.0.1", port, localAddress, path: "/join", method: "POST" };
    request(
      { ...options, headers: { ...type, ...headers } },
      (response) => resolve(response.resume().statusCode),
    )
      .on("error", reject).end(String(new URLSearchParams(fields)));
  });
}

Deno.test(
  "behind the manual's nginx, a guesser can neither hide nor lock others out",
  { ignore },
  () =>
    inScratchFolder(async (folder) => {
      assert.ok(NGINX, "nginx is not on the PATH.");
      await using server = await startServer({ origin: "https://skills.example.org" });
      const [group, other] = [await createClass(server), await createClass(server)];
      const ada = await joinClass(server, other, "Ada");
      const block = readFileSync(join(ROOT, "docs/guide/host-a-server.md"), "utf8").match(
        /```nginx\n(.*?)```/s,
      )[1];
      const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
      const { port } = probe.addr;
      probe.close();
      const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) =>
        `${kind}_temp_path ${kind};`
      );
      writeFileSync(
        join(folder, "nginx.conf"),
        `daemon off; master_process off; pid pid; events {}
      http { access_log off; ${paths.join(" ")}
        server { listen 127.0.0.1:${port}; ${
          block.replace("http://127.0.0.1:8000", server.url)
        } } }`,
      );
      await using _nginx = new Deno.Command(NGINX, {
        args: ["-p", folder, "-c", "nginx.conf", "-e", "stderr"],
      }).spawn();
      for (let waits = 0; !existsSync(join(folder, "pid")); waits++) {
        assert.ok(waits < 200, "nginx did not start.");
        await setTimeout(50);
      }

      const guesses = Array.from({ length: 2 * WRONG_CODES_AT_ONCE }, (_, at) =>
        post(port, "127.0.0.2", { code: `X${at}`, name: "Eve" }, {
          "x-forwarded-for": `claim-${at}`,
        }));
      const refused = (await Promise.all(guesses)).filter((status) =>
        status === 429
      );
      assert.ok(refused.length > WRONG_CODES_AT_ONCE / 2, `${refused.length} were refused`);
      assert.equal(await post(port, "127.0.0.3", { code: "WRONG", name: "Bo" }), 404);
      assert.equal(await post(port, "127.0.0.3", { code: group.code, name: "Bo" }), 303);
      assert.equal(await post(port, "127.0.0.2", { private: ada.code }), 303);
    }),
);
