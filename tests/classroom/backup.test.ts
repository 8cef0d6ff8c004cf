import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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
      assert.equal((await postJoin(server, { private: reset.code })).status, 303);
      await server.kill();
    }
  }));
