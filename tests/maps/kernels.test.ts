import assert from "node:assert/strict";
import { simulateMapLog } from "../../lib/experiments/learners/map-log.ts";
import { mapOf } from "../../lib/maps/changes.ts";
import { answersOf } from "../../lib/maps/sample.ts";
import { Random } from "../../lib/statistics/random.ts";
import { QuickModel } from "../../lib/wasm/maps/quick-model.ts";
import { ItemResiduals } from "../../lib/wasm/maps/residuals.ts";
import { SearchLog } from "../../lib/wasm/maps/search-log.ts";
import { joinUnits } from "../../lib/wasm/maps/units.ts";
import { assertClose } from "../support/numbers.ts";

const { attempts, truth } = simulateMapLog({
  students: 40,
  answers: 60,
  skills: 5,
  itemsPerSkill: 4,
  linked: 0.3,
});
const logOf = (answers) =>
  new SearchLog(answersOf(answers, { students: [...answers.studentIds.keys()] }));

Deno.test("an item's gains are those of a plain float64 version", () => {
  const log = logOf(attempts);
  const { student, item } = attempts;
  const cell = (who, own) => {
    const answers = [...item.keys()].filter((at) => student[at] === who && item[at] === own);
    const [r, w] = [log.residual, log.weight].map((all) =>
      answers.reduce((sum, at) => sum + all[at], 0)
    );
    return [r / (1 + w / 2), w / (1 + w / 2)];
  };
  const level = (who, skill) => {
    let [r, w] = [0, 2];
    truth.needs.forEach((needs, own) => {
      if (own === 0 || !needs.includes(skill)) return;
      r += cell(who, own)[0] / Math.sqrt(needs.length);
      w += cell(who, own)[1] / needs.length;
    });
    return r / w;
  };
  const plain = truth.skills.map((_, skill) =>
    attempts.studentIds.reduce((gain, _, who) => {
      const [[r, w], x] = [cell(who, 0), (level(who, skill) + level(who, 2)) / Math.SQRT2];
      return gain + r * x - w * x * x / 2;
    }, 0)
  );
  new ItemResiduals(log, 40).under(truth.needs, 5, (sums) => {
    sums.add(0, truth.needs[0], -1);
    assertClose([...sums.itemGains(0, [2])], plain, 1e-4);
  });
});

Deno.test("the quick model gives coin tosses no gain, whatever the map", () => {
  const random = new Random(1);
  const big = simulateMapLog({ students: 200, answers: 100 });
  const correct = big.attempts.correct.map(() => random.below(2));
  const { skills, needs } = mapOf(big.truth);
  const losses = new QuickModel(logOf({ ...big.attempts, correct })).losses(needs, skills);
  // Only the 96 items' own difficulties have seen the answer.
  assertClose(losses.reduce((sum, loss) => sum + loss) / losses.length, Math.LN2 - 0.003, 0.002);
});

Deno.test("items that are practised in blocks fall into those blocks", () => {
  const random = new Random(1);
  const item = attempts.item.map((_, at) => 5 * ((Math.floor(at / 15) * 3) % 4) + random.below(5));
  const units = joinUnits(logOf({ ...attempts, item }), 1);
  assert.deepEqual([...units], attempts.itemIds.map((_, at) => Math.floor(at / 5)));
});
