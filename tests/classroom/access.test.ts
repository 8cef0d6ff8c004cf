import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { TEMPLATE } from "../../lib/banks/template.ts";
import {
  GuessLimit,
  networkOf,
  WRONG_CODE_INTERVAL_MS,
  WRONG_CODES_AT_ONCE,
} from "../../lib/server/classroom/guess-limit.ts";
import { isRoute, routePattern } from "../../lib/server/host/router.ts";
import { ROOT } from "../support/cli.ts";
import { api } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import {
  createBank,
  createClass,
  dashboardOf,
  folderText,
  joinClass,
  learnerWith,
  peek,
  postJoin,
} from "./school.ts";

const ROUTES = readdirSync(`${ROOT}/routes`, { recursive: true })
  .filter((file) => /^(api\/)?(banks|classes|me|join|pictures|whole-backup)\b.*\.tsx?$/.test(file))
  .map((file) => `/${file.replace(/\.tsx?$/, "")}`).filter(isRoute).map(routePattern);

const ownerGets = (status) => [401, 401, 401, status];

/** Statuses for a stranger, another class's learner, the learner and the owner, in that order. */
const CALLS = [
  ["GET /join", [200, 200, 200, 200]],
  ["GET /me", [303, 200, 200, 303]],
  ["GET /me/practice/:exercise", [303, 200, 200, 303]],
  ["GET /me/leave", [303, 200, 200, 303]],
  ["POST /me/leave", [303, 303, 303, 303]],
  ["GET /api/me", [403, 200, 200, 403]],
  ["POST /api/me/variants", [403, 200, 200, 403], {}],
  ["POST /api/me/variants/:variant", [403, 404, 200, 403], { want: "hint", index: 0 }],
  ["POST /api/me/variants/:variant", [403, 404, 200, 403], { want: "solution" }],
  ["POST /api/me/variants/:variant", [403, 404, 200, 403], { want: "verdict", answer: { m: "1" } }],
  ["GET /api/pictures/:picture", [401, 404, 404, 404]],
  ["GET /classes", ownerGets(200)],
  ["GET /classes/:id", ownerGets(200)],
  ["GET /classes/:id/settings", ownerGets(200)],
  ["GET /classes/:id/learners/:learner", ownerGets(200)],
  ["GET /api/classes", ownerGets(200)],
  ["POST /api/classes", ownerGets(201), { name: "Another" }],
  ["POST /api/classes/demo", ownerGets(201)],
  ["GET /api/classes/:id", ownerGets(200)],
  ["PATCH /api/classes/:id", ownerGets(200), { lessons: 2 }],
  ["GET /api/classes/:id/attempts", ownerGets(200)],
  ["POST /api/classes/:id/code", ownerGets(200)],
  ["POST /api/classes/:id/refit", ownerGets(200)],
  ["POST /api/classes/:id/run", ownerGets(202)],
  ["GET /api/classes/:id/learners/:learner", ownerGets(200)],
  ["PATCH /api/classes/:id/learners/:learner", ownerGets(200), { name: "Ada Secret" }],
  ["POST /api/classes/:id/learners/:learner/code", ownerGets(200)],
  ["DELETE /api/classes/:id/learners/:learner", ownerGets(204)],
  ["DELETE /api/classes/:id", ownerGets(204)],
  ["PUT /api/classes/names", ownerGets(200), { hidden: true }],
  ["GET /api/whole-backup", ownerGets(200)],
  ["GET /banks", ownerGets(200)],
  ["GET /banks/:id", ownerGets(200)],
  ["GET /banks/:id/questions/:question", ownerGets(200)],
  ["GET /api/banks", ownerGets(200)],
  ["POST /api/banks", ownerGets(201), { name: "Another" }],
  ["POST /api/banks/preview", ownerGets(200), "Is it? {T}"],
  ["POST /api/banks/check", ownerGets(200), TEMPLATE[0]],
  ["GET /api/banks/template", ownerGets(200)],
  ["GET /api/banks/:id", ownerGets(200)],
  ["PATCH /api/banks/:id", ownerGets(200), { name: "Secret too" }],
  ["GET /api/banks/:id/export", ownerGets(200)],
  ["POST /api/banks/:id/questions", ownerGets(201), { questions: TEMPLATE }],
  ["GET /api/banks/:id/questions/:question", ownerGets(200)],
  ["PUT /api/banks/:id/questions/:question", ownerGets(200), { question: TEMPLATE[1] }],
  ["DELETE /api/banks/:id/questions/:question", ownerGets(204)],
  ["DELETE /api/banks/:id", ownerGets(204)],
];

Deno.test("every route answers a stranger, an outsider, a learner and the owner as it should", async () => {
  const covered = new Set(CALLS.map(([call]) => call.split(" ")[1]));
  assert.deepEqual([...covered].sort(), ROUTES.toSorted());

  await using server = await startServer();
  const group = await createClass(server, "Secret class");
  const ada = await joinClass(server, group, "Ada Secret");
  await joinClass(server, group, "Classmate");
  const outsider = await joinClass(server, await createClass(server), "Outsider");
  const bank = await createBank(server, "Secret? {=Secret}");
  const values = {
    question: bank.questions[0].id,
    id: group.id,
    learner: (await dashboardOf(server, group)).learners[0].id,
    exercise: "rare-disease",
    picture: "none.png",
    variant: (await ada.open("slope-between")).id,
  };
  const callers = [server.fetch, outsider.fetch, ada.fetch, server.asOwner];
  const unseen = [/Secret|Classmate|Outsider/, /Secret|Classmate/, /Classmate|Outsider/];
  for (const [call, statuses, json] of CALLS) {
    const [method, path] = call.replace("banks/:id", `banks/${bank.id}`).replace(
      /:(\w+)/g,
      (_, name) => values[name],
    ).split(" ");
    for (const [at, request] of callers.entries()) {
      const response = await request(path, { method, json });
      const text = await response.text();
      assert.equal(response.status, statuses[at], `${call}, caller ${at}: ${text.slice(0, 200)}`);
      if (unseen[at]) assert.doesNotMatch(text, unseen[at], call);
    }
  }
});

Deno.test("a private code works on another device until the owner resets it", async () => {
  await using server = await startServer();
  const group = await createClass(server);
  const ada = await joinClass(server, group, "Ada");
  const shown = (await (await ada.fetch("/me")).text()).match(/>(\w{4}-\w{4}-\w{4})</)[1];
  const sloppy = ` ${shown.toLowerCase().replaceAll("0", "o").replaceAll("-", " ")}`;
  const phone = learnerWith(server, (await postJoin(server, { private: sloppy })).cookie);
  assert.equal((await phone.view()).name, "Ada");
  const unsigned = learnerWith(server, ada.cookie.replace(/\.\w+$/, ".0"));
  await unsigned.call("", undefined, 403);

  const [{ id }] = (await dashboardOf(server, group)).learners;
  const { code } = await api(server, "POST", `/classes/${group.id}/learners/${id}/code`);
  for (const device of [ada, phone]) await device.call("", undefined, 403);
  assert.match(await (await ada.fetch("/join")).text(), /Your teacher has reset your private code/);
  assert.match((await postJoin(server, { private: shown })).page, /has been reset/);
  assert.equal((await postJoin(server, { private: code })).status, 303);

  const stored = folderText(server.data);
  assert.match(stored, /Ada/);
  for (const secret of [shown, code, group.code]) {
    assert.ok(!stored.includes(secret) && !stored.includes(secret.replaceAll("-", "")));
  }
});

Deno.test("joining refuses what it must, keeps the form, and keeps names as text", async () => {
  await using server = await startServer();
  const group = await createClass(server, "<script>class");
  const { code } = group;
  const form = { code, name: " <script>Zoë ", ticket: "t".repeat(48) };
  const [first, again] = [await postJoin(server, form), await postJoin(server, form)];
  assert.equal(again.cookie, first.cookie);
  const { learners } = await dashboardOf(server, group);
  assert.deepEqual(learners.map(({ name }) => name), ["<script>Zoë"]);
  const pages = ["/me", "/join", "/classes", `/classes/${group.id}`];
  for (const path of [...pages, `/classes/${group.id}/learners/${learners[0].id}`]) {
    const page = await (await server.asOwner(path, { headers: { cookie: first.cookie } })).text();
    assert.match(page, /&lt;script>/);
    assert.doesNotMatch(page, /<script>(Zoë|class)/);
  }

  const refusals = [
    [{ code, name: "<SCRIPT>ZOE\u0308\u200b" }, 409, /already/],
    [{ code, name: " \u200b\n" }, 400, /Give a name/],
    [{ code, name: "x".repeat(41) }, 400, /up to 40/],
    [{ code: "AAAA-AAAA", name: "Kept" }, 404, /No class has this code.*value="Kept"/s],
    [{ code: "AAAA-AAAA-AAAA", name: "Bo" }, 400, /looks like a private code/],
    [{ private: code }, 400, /looks like a class code/],
  ];
  for (const [fields, status, message] of refusals) {
    const reply = await postJoin(server, fields);
    assert.deepEqual([reply.status, reply.cookie], [status, undefined]);
    assert.match(reply.page, message);
  }
  const renewed = await api(server, "POST", `/classes/${group.id}/code`);
  assert.equal((await postJoin(server, { code, name: "Bo" })).status, 404);
  await api(server, "PATCH", `/classes/${group.id}`, { open: false });
  assert.equal((await postJoin(server, { code: renewed.code, name: "Bo" })).status, 403);
  using database = peek(server);
  assert.equal(database.all("SELECT id FROM learners").length, 1);
});

Deno.test("a returning learner is led back, and no session is lost without asking", async () => {
  await using server = await startServer();
  const [group, other] = [await createClass(server), await createClass(server)];
  const [{ cookie }, bo] = [
    await joinClass(server, group, "Ada"),
    await joinClass(server, group, "Bo"),
  ];
  await api(server, "PATCH", `/classes/${group.id}`, { open: false });
  const form = { code: group.code, name: "ada" };
  assert.equal((await postJoin(server, form, { cookie })).cookie, cookie);
  assert.match((await postJoin(server, form)).page, /your work is waiting.*Join a class<\/h1>/s);
  for (const fields of [{ code: other.code, name: "Ada" }, { private: bo.code }]) {
    const asked = await postJoin(server, fields, { cookie });
    assert.deepEqual([asked.status, asked.cookie], [409, undefined]);
    assert.match(asked.page, /Sign Ada out first.*\w{4}-\w{4}-\w{4}/s);
    assert.equal((await postJoin(server, { ...fields, leave: "" }, { cookie })).status, 303);
  }
  const { classes } = await api(server, "GET", "/classes");
  assert.deepEqual(classes.map(({ size }) => size), [1, 2]);
});

Deno.test("guessing is cut off, while a whole room at the same address still joins", async () => {
  await using server = await startServer();
  const group = await createClass(server);
  await joinClass(server, group, "First");
  const statuses = [];
  for (let guess = 0; guess < 2 * WRONG_CODES_AT_ONCE; guess++) {
    const fields = guess % 2 || guess >= WRONG_CODES_AT_ONCE
      ? { code: `X${guess}`, name: "Eve" }
      : { private: `X${guess}` };
    // Without --origin there is no proxy, so this header is only the caller's own claim.
    statuses.push((await postJoin(server, fields, { "x-forwarded-for": `guess-${guess}` })).status);
  }
  assert.equal(statuses.lastIndexOf(404, WRONG_CODES_AT_ONCE - 1), WRONG_CODES_AT_ONCE - 1);
  assert.ok(statuses.filter((status) => status === 429).length > WRONG_CODES_AT_ONCE / 2);
  await Promise.all(Array.from({ length: 150 }, (_, seat) => joinClass(server, group, `${seat}`)));
});

Deno.test("a spent allowance hides a class code, delays a private one, and comes back", async () => {
  let now = 0;
  const waits = [];
  const limit = new GuessLimit(() => now, (delay) => waits.push(delay));
  const find = (code) => code === "RIGHT" || undefined;
  const guess = (address, code) => limit.classCode(address, code, find);
  for (let count = 0; count < WRONG_CODES_AT_ONCE; count++) guess("here", "WRONG");
  assert.throws(() => guess("here", "RIGHT"), { status: 429 });
  assert.equal(guess("there", "RIGHT"), true);
  for (const address of ["here", "there"]) {
    assert.equal(await limit.privateCode(address, "RIGHT", find), true);
  }
  await assert.rejects(limit.privateCode("here", "WRONG", find), { status: 429 });
  assert.equal(waits.length, 2);
  now += WRONG_CODE_INTERVAL_MS;
  assert.equal(guess("here", "RIGHT"), true);
  assert.equal(guess("here", "WRONG"), undefined);
  assert.throws(() => guess("here", "WRONG"), { status: 429 });

  assert.equal(networkOf("2001:db8::1"), networkOf("2001:db8:0:0:a:b:c:d"));
  assert.notEqual(networkOf("2001:db8::1"), networkOf("2001:db8:0:1::1"));
  assert.notEqual(networkOf("::ffff:192.0.2.1"), networkOf("::ffff:192.0.2.2"));
});
