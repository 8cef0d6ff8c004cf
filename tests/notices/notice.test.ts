import assert from "node:assert/strict";
import { inFlags } from "../../lib/cli/output.ts";
import { notice, noticed } from "../../lib/notices/notice.ts";
import { InputError } from "../../lib/text/errors.ts";
import { say, sentences, setting } from "../../lib/text/message.ts";

Deno.test("each front end names a setting in its own way, and leaves a user's text alone", () => {
  const advice = say`Give ${setting("outOf")}, or ${setting("groupColumn", "Home town")}.`;
  const error = new InputError(sentences("Row 2 has `outOf`.", false, advice));
  assert.equal(error.message, 'Row 2 has `outOf`. Give `outOf`, or `groupColumn: "Home town"`.');
  assert.equal(inFlags(error), 'Row 2 has `outOf`. Give --out-of, or --group-column "Home town".');
  const stored = JSON.parse(JSON.stringify(notice("a", "info", say`${setting("pure", true)}.`)));
  assert.equal(inFlags(stored), "--pure.");
});

Deno.test("notices are ranked by severity, then certainty, then their order", () => {
  const { warnings } = noticed([
    notice("a", "info", "last"),
    notice("b", "warning", "fourth", { certainty: "possible" }),
    notice("c", "warning", "second"),
    notice("d", "warning", "third"),
    notice("e", "critical", "first"),
  ]);
  assert.deepEqual(warnings, ["first", "second", "third", "fourth", "last"]);
});
