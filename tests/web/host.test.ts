import assert from "node:assert/strict";
import { h } from "preact";
import { ruleFor } from "../../lib/server/access.ts";
import { checkPlainJson, createRenderer } from "../../lib/server/host/islands.ts";
import { createRouter } from "../../lib/server/host/router.ts";
import { download } from "../../lib/server/http.ts";

Deno.test("a literal route wins over a parameter, and that over a wildcard", () => {
  const files = ["/a/[...rest]", "/a/[id]/index", "/a/new", "/index", "/_app"];
  const match = createRouter(Object.fromEntries(files.map((file) => [file, {}])));
  const found = (path) => match(path) && [match(path).route.pattern, match(path).params];
  assert.deepEqual(found("/"), ["/", {}]);
  assert.deepEqual(found("/a/new"), ["/a/new", {}]);
  assert.deepEqual(found("/a/caf%C3%A9"), ["/a/:id", { id: "café" }]);
  assert.deepEqual(found("/a/b/c"), ["/a/:rest*", { rest: "b/c" }]);
  assert.equal(found("/_app"), undefined);
});

Deno.test("a route gets the middleware of each folder above it, outermost first", () => {
  const [root, inner, other] = [() => {}, () => {}, () => {}];
  const match = createRouter({
    "/a/_middleware": { default: inner },
    "/ab/_middleware": { default: other },
    "/_middleware": { default: root },
    "/a/b/c": {},
  });
  assert.deepEqual(match("/a/b/c").route.middlewares, [root, inner]);
});

Deno.test("an access rule covers its own routes and no namesake", () => {
  for (const route of ["/learn", "/learn/:lesson"]) assert.ok(ruleFor(route));
  for (const route of ["/learners", "/healthz/more", "/runs"]) {
    assert.equal(ruleFor(route), undefined);
  }
});

Deno.test("only an outermost island is marked, with its props as text", () => {
  const Inner = ({ text }) => h("b", null, text);
  const Outer = (props) => h(Inner, props);
  const islands = { "/outer.js": { default: Outer }, "/inner.js": { Inner } };
  const render = createRenderer({ routes: {}, islands, client: "/client.js" });
  const page = (body) => render(h("html", null, h("head", null), body));
  const html = page(h(Outer, { text: '"><script>' }));
  assert.equal(html.match(/<skillspace-island/g).length, 1);
  assert.deepEqual(html.match(/<script[^>]*>/g), ['<script type="module" src="/client.js">']);
  assert.ok(!html.includes("/inner.js"));
  assert.ok(!page(h("p", null)).includes("script"));
});

Deno.test("props that JSON would change are refused by name", () => {
  checkPlainJson({ a: [1, "b", null, { constructor: true }], c: undefined }, "Chart");
  for (const value of [NaN, new Date(), new Float32Array(1), () => {}, h("p", null), new Map()]) {
    assert.throws(() => checkPlainJson({ rows: [value] }, "Chart"), /Chart\.rows\[0\] is not/);
  }
});

Deno.test("a user's name for a download stays inside its header", () => {
  const { headers } = download("", "text/csv", '../é"\r\nx: 1\ud800.csv');
  assert.equal(
    headers.get("content-disposition"),
    `attachment; filename="..---x- 1-.csv"; filename*=UTF-8''..-%C3%A9-x-%201%EF%BF%BD.csv`,
  );
});
