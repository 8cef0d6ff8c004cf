// The longest that a learner waits while a teacher works with the largest and worst banks, the
// size of a dashboard at the limits, and the memory of the server with its jobs. Linux only:
//   deno task build:web && deno run -A bench/classroom-banks.ts [PART OF A STEP'S NAME]
// "busy" is the server's processor time during a request that needs no disk, which other load on
// the machine changes little. The server and each job run under a limit of 512 MB, set by prlimit.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { toMoodleXml } from "../lib/banks/formats/moodle-xml/write.ts";
import { addPicture } from "../lib/banks/pictures.ts";
import { TEMPLATE } from "../lib/banks/template.ts";
import { PNG } from "../tests/banks/support.ts";
import { createClass, joinClass } from "../tests/classroom/school.ts";
import { api } from "../tests/support/runs.ts";
import { startServer } from "../tests/support/server.ts";

const TARGETS = { milliseconds: 250, megabytes: 512, dashboardBytes: 200_000 };
const ANSWERS_EACH = 100;
/** V8 reserves this much for code at its start. The limit counts it, though it stays untouched. */
const RESERVED_MEGABYTES = 512;

const range = (length, make) => Array.from({ length }, (_, at) => make(at));
const bankOf = (count, textOf, skill = "Skill") =>
  range(
    count,
    (at) => ({ ...TEMPLATE[3], text: `${at} ${textOf(at)}`, skills: [`${skill} ${at % 100}`] }),
  );
const pictures = new Map();
const picture = () =>
  addPicture(pictures, "", Buffer.concat([Buffer.from(PNG, "base64"), randomBytes(1_990_000)]));
const BANKS = {
  "endless formulas": () =>
    bankOf(
      20,
      (at) =>
        at % 2
          ? "$\\begin{alignedat}{100000000}a\\end{alignedat}$"
          : `$\\def\\a{${"x+".repeat(500)}}\\def\\b{${"\\a".repeat(20)}}${"\\b".repeat(20)}$`,
    ),
  "sums too long": () => bankOf(1000, () => `$${"1+".repeat(1200)}1$`),
  "long sums": () => bankOf(100, (at) => `$${"1+".repeat(740)}${at}$`),
  "most text": () => bankOf(1000, () => "wörd \\( ".repeat(615)),
  "most pictures": () => bankOf(5, () => `![Noise](picture:${picture()})`),
};

await using server = await startServer();
const limit = (TARGETS.megabytes + RESERVED_MEGABYTES) * 2 ** 20;
execFileSync("prlimit", [`--pid=${server.pid}`, `--data=${limit}`]);
const proc = (path) => {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
};
const busy = () => Number(proc(`${server.pid}/task/${server.pid}/schedstat`).split(" ")[0]) / 1e6;
const resident = (pid, kind) =>
  Number(RegExp(`${kind}:\\s*(\\d+)`).exec(proc(`${pid}/status`))?.[1] ?? 0) / 1024;

/** Deno's own pages are shared, as are all those of a job that is forked and not yet started. */
function megabytes() {
  const jobs = proc(`${server.pid}/task/${server.pid}/children`).split(" ")
    .filter((pid) => pid && proc(`${pid}/cmdline`) !== proc(`${server.pid}/cmdline`));
  return jobs.reduce((sum, pid) => sum + resident(pid, "RssAnon"), resident(server.pid, "VmRSS"));
}

const outsider = await joinClass(server, await createClass(server), "Ada");
let learner = outsider;
const table = {};

/** A learner opens exercise after exercise for as long as `work` takes. It gives a size in bytes. */
async function step(name, work) {
  const row = table[name] = { "wait ms": 0, "busy ms": 0, "RSS MB": 0, "reply kB": 0 };
  const most = (key, value) => row[key] = Math.max(row[key], Math.round(value));
  let isDone = false;
  const working = work().finally(() => isDone = true);
  async function repeat(probe) {
    while (!isDone) await sleep(5).then(probe);
  }
  let left;
  await Promise.all([
    repeat(async () => {
      const start = performance.now();
      left = await learner.open(undefined, left?.id);
      most("wait ms", performance.now() - start);
    }),
    repeat(async () => {
      const before = busy();
      await (await server.fetch("/join")).bytes();
      most("busy ms", busy() - before);
    }),
    repeat(() => most("RSS MB", megabytes())),
  ]);
  most("reply kB", (await working ?? 0) / 1000);
}

async function fetched(path, init) {
  const response = await server.asOwner(path, init);
  const bytes = await response.bytes();
  if (!response.ok) throw new Error(`${path}: ${Buffer.from(bytes)}`);
  return bytes;
}

for (const [name, make] of Object.entries(BANKS)) {
  if (!name.includes(Deno.args[0] ?? "")) continue;
  let reply;
  const send = (path, init) => async () => (reply = await fetched(path, init)).length;
  await step(
    `${name}: preview`,
    send("/api/banks/preview", { method: "POST", body: toMoodleXml(make(), pictures) }),
  );
  const questions = JSON.parse(Buffer.from(reply)).taken.map(({ question }) => question);
  await step(
    `${name}: save`,
    send("/api/banks", { method: "POST", body: JSON.stringify({ name, questions }) }),
  );
  const { id } = JSON.parse(Buffer.from(reply));
  await step(`${name}: page`, send(`/banks/${id}`));
  await step(`${name}: export`, send(`/api/banks/${id}/export?format=xml`));
  await step(`${name}: delete`, send(`/api/banks/${id}`, { method: "DELETE" }));
}

if ("largest upload".includes(Deno.args[0] ?? "")) {
  const body = randomBytes(99e6);
  const sent = async () =>
    JSON.parse(Buffer.from(await fetched("/api/uploads", { method: "POST", body })));
  const { id } = await sent();
  await step("largest upload: delete", async () => {
    await fetched(`/api/uploads/${id}`, { method: "DELETE" });
  });
}

if ("largest class".includes(Deno.args[0] ?? "")) {
  const banks = [];
  for (const name of "ABCDE") {
    const questions = bankOf(
      1000,
      () => "A question of a usual length, which has some words in it?",
      name.repeat(90),
    );
    banks.push(await api(server, "POST", "/banks", { name, questions }, 201));
  }
  const group = await createClass(server, "Everyone", banks.map(({ id }) => id));
  const learners = [];
  for (let at = 0; at < 1000; at++) {
    learners.push(await joinClass(server, group, `${at} `.padEnd(40, "名")));
  }
  using database = new DatabaseSync(`${server.data}/skillspace.db`, { timeout: 5000 });
  database.exec(`
    WITH RECURSIVE turns(turn) AS (SELECT 1 UNION SELECT turn + 1 FROM turns WHERE turn < ${ANSWERS_EACH})
    INSERT INTO variants (learner_id, exercise, seed, drawn_at)
    SELECT id, 'q' || ((SELECT max(id) FROM questions) - abs(random() % 5000)), 1, 0 FROM learners, turns
    WHERE class_id = '${group.id}';
    INSERT INTO attempts (variant_id, number, answer, correct, mistake, hints, after_solution, at, seconds)
    SELECT id, 1, '{"answer":"square"}', abs(random() % 2), NULL, 0, 0, ${Date.now()}, 1 FROM variants
    WHERE drawn_at = 0`);
  learner = learners[0];
  const size = (path, init) => async () => (await fetched(path, init)).length;
  await step("largest class: first dashboard", size(`/api/classes/${group.id}`));
  await step("largest class: refresh", size(`/api/classes/${group.id}`));
  const [{ id, question }] = (await api(server, "GET", `/banks/${banks[0].id}`)).questions;
  const json = { question: { ...question, answers: [{ text: "square", right: true }] } };
  await step(
    "largest class: mend a key",
    size(`/api/banks/${banks[0].id}/questions/${id}`, { method: "PUT", json }),
  );
  await step("largest class: refresh after it", size(`/api/classes/${group.id}`));
  await step("largest class: export", size(`/api/classes/${group.id}/attempts`));
  learner = outsider;
  await step("largest class: delete", size(`/api/classes/${group.id}`, { method: "DELETE" }));
}

console.table(table);
const isMet = Object.entries(table).every(([name, row]) =>
  row["wait ms"] < TARGETS.milliseconds && row["RSS MB"] < TARGETS.megabytes &&
  (!name.includes("refresh") || 1000 * row["reply kB"] < TARGETS.dashboardBytes)
);
if (!isMet) Deno.exitCode = 1;
