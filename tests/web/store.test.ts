import assert from "node:assert/strict";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { openDatabase, transaction } from "../../lib/server/store/database.ts";
import { Uploads } from "../../lib/server/store/uploads.ts";
import { inScratchFolder, ROOT } from "../support/cli.ts";
import { api, waitForRun } from "../support/runs.ts";
import { startServer } from "../support/server.ts";

const versionOf = (database) => database.prepare("PRAGMA user_version").get().user_version;

// The fixture stands for users' databases: never make it again, and never change it.
Deno.test("a version 1 database opens, shows its runs and can repeat them", () =>
  inScratchFolder(async (data) => {
    const packed = await Deno.readFile(join(ROOT, "tests/fixtures/web/version-1.db.gz"));
    await Deno.writeFile(join(data, "skillspace.db"), gunzipSync(packed));
    await using server = await startServer({ data });
    const { runs: [sweep, fit] } = await api(server, "GET", "/runs");
    const pages = {
      [`/runs/${fit.id}`]: /What each item needs/,
      [`/runs/${fit.id}/student?id=zoe@example.org`]: /2 of 4/,
      [`/runs/new?from=${fit.id}`]: /moodle-grades\.csv/,
      [`/runs/${sweep.id}`]: /Use \d skill/,
    };
    for (const [path, expected] of Object.entries(pages)) {
      assert.match(await (await server.asOwner(path)).text(), expected);
    }
    const again = await api(server, "POST", `/runs/${fit.id}/again`);
    assert.equal((await waitForRun(server, again.id)).summary.model.responses, 24);
  }));

Deno.test("each migration happens once and whole, and a newer database is refused", () =>
  inScratchFolder((folder) => {
    const path = join(folder, "db");
    const steps = ["CREATE TABLE a (x)", "INSERT INTO a VALUES (1)"];
    openDatabase(path, steps.slice(0, 1)).close();
    assert.throws(
      () => openDatabase(path, [...steps, "INSERT INTO a VALUES (2); NONSENSE"]),
      /syntax/,
    );
    const database = openDatabase(path, steps);
    assert.equal(versionOf(database), 2);
    assert.deepEqual(database.prepare("SELECT x FROM a").all().map(({ x }) => x), [1]);
    database.close();
    assert.throws(() => openDatabase(path, steps.slice(0, 1)), /version 2 .* update Skillspace/);
  }));

Deno.test("a file that is no database is refused and left alone", () =>
  inScratchFolder((folder) => {
    const [path, text] = [join(folder, "db"), "Somebody's notes. ".repeat(50)];
    Deno.writeTextFileSync(path, text);
    assert.throws(() => openDatabase(path), { name: "InputError", message: /not a database/ });
    assert.equal(Deno.readTextFileSync(path), text);
  }));

Deno.test("an inner transaction that fails takes back only its own writes", () => {
  using database = openDatabase(":memory:", ["CREATE TABLE a (x UNIQUE)"]);
  transaction(database, () => {
    database.exec("INSERT INTO a VALUES (1)");
    const failing = () => database.exec("INSERT INTO a VALUES (2); INSERT INTO a VALUES (1)");
    assert.throws(() => transaction(database, failing), /UNIQUE/);
  });
  assert.deepEqual(database.prepare("SELECT x FROM a").all().map(({ x }) => x), [1]);
});

Deno.test("an upload that no run uses goes after a day", () => {
  using database = openDatabase(":memory:");
  const uploads = new Uploads(database);
  const add = (name) => uploads.add({ name, content: Uint8Array.of(1) }).id;
  const old = add("old");
  database.exec("UPDATE uploads SET created_at = '2020-01-01'");
  const recent = add("recent");
  uploads.removeAbandoned();
  assert.equal(uploads.get(recent).name, "recent");
  assert.throws(() => uploads.get(old), { status: 404 });
});

Deno.test("a large upload is erased a part at a time, even across a crash", async () => {
  using database = openDatabase(":memory:");
  const uploads = new Uploads(database);
  const content = new Uint8Array(2e6).fill(7);
  const add = async (name) => (await uploads.addInParts({ name, content })).id;
  const [kept, removed, cutShort] = [await add("a"), await add("b"), await add("c")];
  const parts = (id) =>
    database.prepare("SELECT count(*) AS n FROM upload_parts WHERE upload_id = ?").get(id).n;
  assert.ok(uploads.removeIfUnused(removed));
  assert.throws(() => uploads.get(removed), { status: 404 });
  assert.equal(parts(removed), 3);
  await uploads.erased;
  assert.equal(parts(removed), 0);
  database.prepare("DELETE FROM uploads WHERE id = ?").run(cutShort);
  uploads.removeAbandoned();
  await uploads.erased;
  assert.equal(parts(cutShort), 0);
  assert.deepEqual(uploads.file(kept).content, content);
});
