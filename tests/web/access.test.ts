import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { isRoute, routePattern } from "../../lib/server/host/router.ts";
import { ROOT } from "../support/cli.ts";
import { api, finishedRun } from "../support/runs.ts";
import { startServer } from "../support/server.ts";

/** Read from the folder, so that a new route is covered without anyone remembering to list it. */
const RUN_ROUTES = readdirSync(`${ROOT}/routes`, { recursive: true })
  .filter((file) => /^(runs|api\/(runs|uploads|inspect))\b.*\.tsx?$/.test(file))
  .map((file) => `/${file.replace(/\.tsx?$/, "")}`).filter(isRoute).map(routePattern);

async function outcome(pending) {
  const response = await pending;
  return { status: response.status, headers: response.headers, text: await response.text() };
}

/** `fetch` does not let a caller choose the Host header. */
function statusWithHost(server, host) {
  return new Promise((resolve, reject) =>
    request(
      `${server.url}/healthz`,
      { headers: { host }, agent: false },
      (response) => response.resume().on("end", () => resolve(response.statusCode)),
    ).on("error", reject).end()
  );
}

Deno.test("every run page and API route refuses a caller without the token", async () => {
  await using server = await startServer();
  const run = await finishedRun(server);
  const cookie = `skillspace-owner-${new URL(server.url).port}`;
  const callers = [
    {},
    { authorization: "Bearer not-the-token" },
    { authorization: "Bearer " },
    { cookie: `${cookie}=` },
    { cookie: `${cookie}=${server.token}` },
  ];
  assert.ok(RUN_ROUTES.length >= 15);
  for (const route of RUN_ROUTES) {
    const path = route.replace(":id", run.id).replace(":table", "students");
    for (const method of ["GET", "HEAD", "POST", "PATCH", "DELETE"]) {
      for (const headers of callers) {
        const { status, text } = await outcome(server.fetch(path, { method, headers }));
        assert.equal(status, 401, `${method} ${path}`);
        assert.ok(!text.includes(run.name));
      }
    }
  }
  assert.deepEqual((await api(server, "GET", "/runs")).runs.map(({ id }) => id), [run.id]);
});

Deno.test("the link signs a browser in, and leaves the token out of the address", async () => {
  await using server = await startServer();
  const { status, headers } = await outcome(server.fetch(`/runs?token=${server.token}&a=1`));
  assert.deepEqual([status, headers.get("location")], [303, "/runs?a=1"]);
  const setCookie = headers.get("set-cookie");
  assert.match(setCookie, /; HttpOnly; SameSite=Lax$/);
  assert.ok(!setCookie.includes(server.token));
  const cookie = setCookie.split(";")[0];
  assert.equal((await outcome(server.fetch("/runs", { headers: { cookie } }))).status, 200);

  // The cookie is worth nothing where the token is another.
  await using other = await startServer({ token: "another-token-for-tests" });
  const moved = cookie.replace(/\d+=/, `${new URL(other.url).port}=`);
  assert.equal((await outcome(other.fetch("/runs", { headers: { cookie: moved } }))).status, 401);

  const wrong = await outcome(server.fetch("/runs?token=wrong"));
  assert.deepEqual([wrong.status, wrong.headers.get("set-cookie")], [401, null]);
  assert.equal((await outcome(server.fetch(`/api/runs?token=${server.token}`))).status, 401);
});

Deno.test("the form takes a token or a link, and leads only to this site", async () => {
  await using server = await startServer();
  const cases = [
    [server.token, "/runs/new?from=1", "/runs/new?from=1"],
    [server.link, "//elsewhere.invalid/runs", "/runs"],
    [server.link, "/.//elsewhere.invalid", "/elsewhere.invalid"],
  ];
  for (const [token, destination, expected] of cases) {
    const body = new URLSearchParams({ token, destination });
    const { headers } = await outcome(server.fetch("/sign-in", { method: "POST", body }));
    assert.equal(headers.get("location"), expected);
  }
});

Deno.test("other sites' requests and unknown host names are refused", async () => {
  await using server = await startServer();
  const post = async (headers) =>
    (await outcome(server.asOwner("/api/uploads", { method: "POST", body: "a", headers }))).status;
  assert.equal(await post({ origin: server.url }), 201);
  assert.equal(await post({ origin: "https://elsewhere.invalid" }), 403);
  assert.equal(await post({ origin: "http://127.0.0.1:1" }), 403);
  assert.equal(await post({ origin: "null" }), 403);
  assert.equal(await post({ "sec-fetch-site": "cross-site" }), 403);
  assert.equal(await statusWithHost(server, "localhost:8000"), 200);
  assert.equal(await statusWithHost(server, "elsewhere.invalid"), 403);
});

Deno.test("behind a proxy, the public name is accepted and cookies need TLS", async () => {
  const origin = "https://skills.invalid";
  await using server = await startServer({ origin });
  assert.ok(server.link.startsWith(`${origin}/?token=`));
  assert.equal(await statusWithHost(server, "skills.invalid"), 200);
  const body = new URLSearchParams({ token: server.token });
  const reply = await outcome(
    server.fetch("/sign-in", { method: "POST", body, headers: { origin } }),
  );
  assert.match(reply.headers.get("set-cookie"), /; Secure/);
});

Deno.test("pages, refusals and errors all carry the protective headers", async () => {
  await using server = await startServer();
  const statuses = {
    "/": 200,
    "/runs/none": 404,
    "/none": 404,
    "/sign-out": 405,
    "/runs/%E0": 404,
  };
  for (const [path, expected] of Object.entries(statuses)) {
    const { status, headers } = await outcome(server.asOwner(path));
    assert.equal(status, expected, path);
    // The nonce is Fresh's, for the script that starts its islands.
    const scripts = /script-src ('nonce-\w+' )?'self' 'wasm-unsafe-eval';/;
    assert.match(headers.get("content-security-policy"), scripts);
    assert.equal(headers.get("cache-control"), "no-store");
  }
  assert.match((await outcome(server.asOwner("/runs/none"))).text, /may have been deleted/);
  for (const path of ["/..%2fdeno.json", "/styles/..%2f..%2fdeno.json", "/deno.json", "/styles"]) {
    assert.equal((await outcome(server.fetch(path))).status, 404, path);
  }
});

Deno.test("uploads are capped, whether or not they state their length", async () => {
  await using server = await startServer({ uploadMegabytes: 1 });
  const send = (body) => outcome(server.asOwner("/api/uploads", { method: "POST", body }));
  const tooLarge = new Uint8Array(1_000_001);
  assert.equal((await send(tooLarge.subarray(1))).status, 201);
  for (const body of [tooLarge, ReadableStream.from([tooLarge])]) {
    const { status, text } = await send(body);
    assert.equal(status, 413);
    assert.match(text, /limit of 1 MB/);
  }
});
