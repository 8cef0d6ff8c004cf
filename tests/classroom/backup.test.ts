import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { undoCutOffRestore } from "../../lib/server/store/restore.ts";
import { inScratchFolder, skillspace } from "../support/cli.ts";
import { api } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import {
  createBank,
  createClass,
  dashboardOf,
  joinClass,
  learnerWith,
  peek,
  postJoin,
} from "./school.ts";

const moved = (server, { cookie }) =>
  learnerWith(server, cookie.replace(/\d+=/, `${new URL(server.url).port}=`));

Deno.test("a backup survives a crash and damage, and revives no code", () =>
  inScratchFolder(async (folder) => {
    const data = join(folder, "data");
    Deno.mkdirSync(data);
    async function run(expected, ...args) {
      const { code, stdout, stderr } = await skillspace(args, { folder });
      assert.equal(code, expected, stderr);
      return stdout + stderr;
    }
    await using first = await startServer({ data });
    const bank = await createBank(first, "Deepest lake? {=Baikal}");
    const group = await createClass(first, "Year 7", [bank.id]);
    const [ada, bo] = [await joinClass(first, group, "Ada"), await joinClass(first, group, "Bo")];
    await ada.answer(await ada.open(), { answer: "Baikal" });
    await run(0, "backup", "whole.backup", "--data", data);
    // Earlier releases also gave the database alone.
    {
      using live = peek(first);
      live.all(`VACUUM INTO '${join(folder, "bare.db")}'`);
    }
    writeFileSync(
      join(folder, "page.backup"),
      await (await first.asOwner("/api/whole-backup")).bytes(),
    );
    assert.match(await run(1, "restore", "whole.backup", "--data", data), /server is using/);

    await bo.answer(await bo.open(), { answer: "Erie" });
    const late = await joinClass(first, group, "Late");
    const reset = await api(first, "POST", `/classes/${group.id}/learners/2/code`);
    const renewed = await api(first, "POST", `/classes/${group.id}/code`);
    await first.kill();
    writeFileSync(join(data, "skillspace.db"), "ruined".repeat(1000));

    const whole = readFileSync(join(folder, "whole.backup"));
    const before = readdirSync(data);
    for (const bad of [whole.subarray(0, whole.length / 2), "", "words"]) {
      writeFileSync(join(folder, "bad"), bad);
      assert.match(await run(1, "restore", "bad", "--data", data), /Nothing was changed/);
      assert.deepEqual(readdirSync(data), before);
    }

    for (
      const [file, place] of [["bare.db", data], ["whole.backup", data], [
        "page.backup",
        join(folder, "new"),
      ]]
    ) {
      const said = await run(0, "restore", file, "--data", place);
      await using server = await startServer({ data: place });
      using database = peek(server);
      assert.deepEqual(database.all("PRAGMA integrity_check"), [{ integrity_check: "ok" }]);
      const shown = await dashboardOf(server, group);
      assert.deepEqual(shown.learners.map(({ states }) => states), [["solved"], [null]]);
      assert.equal((await moved(server, ada).view()).name, "Ada");
      assert.equal(shown.class.code, place === data ? renewed.code : group.code);
      assert.match(said, place === data ? /2 later resets/ : /reset it again/);
      if (place !== data) continue;
      assert.match((await moved(server, bo).call("", undefined, 403)).error, /has reset/);
      assert.match(
        (await moved(server, late).call("", undefined, 403)).error,
        /restored from a backup/,
      );
      assert.equal((await postJoin(server, { private: reset.code })).status, 303);
      await server.kill();
    }
  }));

Deno.test("a restore that is cut off at any step is undone, unless it took its last", async () => {
  const [work, aside, older] = ["restore-in-progress-x/", "before-restore-2/", "before-restore-1/"];
  const [db, log, key] = ["skillspace.db", "skillspace.db-wal", "codes.key"];
  const old = { [db]: "old", [log]: "old", [key]: "old" };
  const allAside = { [aside + db]: "old", [aside + log]: "old", [aside + key]: "old" };
  const done = { ...allAside, [db]: "new", [key]: "new" };
  const steps = [
    [{ [older + db]: "older", ...old, [work + db]: "ne" }, { [older + db]: "older", ...old }],
    [{ [work + db]: "new", [aside + log]: "old", [db]: "old", [key]: "old" }, old],
    [{ [work + db]: "new", [aside + log]: "old", [aside + db]: "old", [key]: "old" }, old],
    [{ [work + db]: "new", ...allAside, [key]: "new" }, old],
    [{ [`${work}other`]: "", ...done }, done],
  ];
  for (const [left, expected] of steps) {
    await inScratchFolder((folder) => {
      for (const [path, text] of Object.entries(left)) {
        mkdirSync(join(folder, path, ".."), { recursive: true });
        writeFileSync(join(folder, path), text);
      }
      assert.equal(undoCutOffRestore(folder), expected !== done);
      const files = readdirSync(folder, { recursive: true }).filter((path) => path.includes("."));
      const found = files.map((path) => [path, readFileSync(join(folder, path), "utf8")]);
      assert.deepEqual(Object.fromEntries(found), expected);
    });
  }
});

Deno.test("a server that starts after a cut-off restore has its classes, and no stray copy", () =>
  inScratchFolder(async (data) => {
    {
      await using server = await startServer({ data });
      await createClass(server, "Year 7");
    }
    for (const folder of ["restore-in-progress-x", "before-restore-1"]) {
      mkdirSync(join(data, folder));
    }
    writeFileSync(join(data, "restore-in-progress-x/skillspace.db"), "Ada");
    Deno.renameSync(join(data, "skillspace.db"), join(data, "before-restore-1/skillspace.db"));
    await using server = await startServer({ data });
    assert.equal((await api(server, "GET", "/classes")).classes[0].name, "Year 7");
    assert.deepEqual(readdirSync(data).filter((name) => name.includes("restore")), []);
  }));
