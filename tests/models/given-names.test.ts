import assert from "node:assert/strict";
import { fit, renameSkills } from "../../lib/mod.ts";
import { givenNames, withGivenNames } from "../../lib/models/given-names.ts";
import { sit, spreadItems } from "./tests.ts";

const { responses } = sit(spreadItems(6), { students: 40 });
const fitWith = (skills, needs) =>
  fit(responses, {
    q: { itemIds: responses.itemIds, skills, needs: needs.map((k) => [k]) },
    epochs: 2,
    threads: 1,
  });
const asLearned = (model) => ({ ...model, training: { ...model.training, expertQ: false } });

Deno.test("a learned skill's name follows its items, whatever number a new fit gives it", async () => {
  const numbered = ["Skill 1", "Skill 2"];
  const before = asLearned(await fitWith(numbered, [0, 0, 0, 1, 1, 1]));
  const names = givenNames(before, renameSkills(before, ["Sums", "Ratios"]));
  const swapped = asLearned(await fitWith(numbered, [1, 1, 1, 1, 0, 0]));
  assert.deepEqual(withGivenNames(swapped, names).model.skills, ["Ratios", "Sums"]);
  const other = withGivenNames(asLearned(await fitWith(numbered, [0, 1, 0, 1, 0, 1])), [
    { name: "Sums", was: "Skill 1", items: ["q0", "q1"] },
  ]);
  assert.deepEqual([other.model.skills, other.notices[0].kind], [numbered, "names-lost"]);
});

Deno.test("a Q-matrix's skill keeps its last name, by the name that the Q-matrix gives it", async () => {
  const first = await fitWith(["a", "b"], [0, 0, 0, 1, 1, 1]);
  const second = renameSkills(first, { a: "Sum" });
  const names = givenNames(
    second,
    renameSkills(second, { Sum: "Sums" }),
    givenNames(first, second),
  );
  const mended = await fitWith(["b", "a"], [0, 0, 0, 0, 0, 1]);
  assert.deepEqual(withGivenNames(mended, names).model.skills, ["b", "Sums"]);
});
