// Practice in random order on a known skill map, and that map with faults planted in it.
import type { Attempts, QMatrix } from "../../attempts/types.ts";
import { Random } from "../../statistics/random.ts";
import { checkWhole } from "../../text/errors.ts";
import { log, sigmoid } from "../../wasm/exact-math.ts";

export interface MapDesign {
  readonly students: number;
  /** Answers a student. */
  readonly answers: number;
  readonly skills: number;
  readonly itemsPerSkill: number;
  /** The share of the items that need a second skill. */
  readonly linked: number;
  /** Between the levels that students start with in any two skills. */
  readonly correlation: number;
  readonly seed: number;
}

export interface MapSimulation {
  /** They name no skills. */
  readonly attempts: Attempts;
  readonly truth: QMatrix;
  /** With four skills or more: the first two merged, the third split, and a twelfth of the items mis-tagged. */
  readonly faulty: QMatrix;
}

const USUAL: MapDesign = {
  students: 600,
  answers: 200,
  skills: 8,
  itemsPerSkill: 12,
  linked: 0,
  correlation: 0.4,
  seed: 1,
};
const [GUESS, SLIP] = [0.08, 0.04];
/** Added to the log-odds in each skill of an item that needs two, so that it is not far harder. */
const LINKED_EASE = 0.9;

export function mapDesign(options: Partial<MapDesign>): MapDesign {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const design: MapDesign = { ...USUAL, ...Object.fromEntries(given) };
  checkWhole("The number of answers a student", design.answers, 1, 5000);
  checkWhole("The number of answers in all", design.students * design.answers, 1, 20_000_000);
  checkWhole("The number of skills", design.skills, 1, 256);
  checkWhole("The number of items a skill", design.itemsPerSkill, 1, 10_000);
  return design;
}

/** A level rises with the logarithm of the tries, at a rate that is the skill's times the student's. */
export function simulateMapLog(options: Partial<MapDesign> = {}): MapSimulation {
  const design = mapDesign(options);
  const { students, answers, skills, itemsPerSkill, correlation } = design;
  const random = new Random(design.seed);
  const normal = (): number => {
    let total = -6;
    for (let draw = 0; draw < 12; draw++) total += random.uniform();
    return total;
  };
  const other = (skill: number): number => (skill + 1 + random.below(skills - 1)) % skills;
  const rates = Array.from({ length: skills }, () => random.uniform(0.2, 0.6));
  const owners = random.shuffle(
    Array.from({ length: skills * itemsPerSkill }, (_, at) => at % skills),
  );
  const items = owners.map((skill) => ({
    needs: skills > 1 && random.uniform() < design.linked ? [skill, other(skill)] : [skill],
    difficulty: 0.5 + 0.8 * normal(),
    slope: random.uniform(0.8, 1.3),
  }));

  const student = Uint32Array.from({ length: students * answers }, (_, at) => at / answers);
  const item = student.map(() => random.below(items.length));
  const correct = new Uint8Array(item.length);
  for (let first = 0; first < item.length; first += answers) {
    const [general, pace] = [Math.sqrt(correlation) * normal(), random.uniform(0.6, 1.4)];
    const starts = rates.map(() => general + Math.sqrt(1 - correlation) * normal());
    const tries = rates.map(() => 0);
    for (let at = first; at < first + answers; at++) {
      const { needs, difficulty, slope } = items[item[at]];
      const passed = needs.reduce((chance, skill) => {
        const level = starts[skill] + pace * rates[skill] * log(1 + tries[skill]++);
        return chance * sigmoid(slope * (level - difficulty) + LINKED_EASE * (needs.length - 1));
      }, 1);
      correct[at] = Number(random.uniform() < GUESS + (1 - GUESS - SLIP) * passed);
    }
  }

  const itemIds = items.map((_, at) => `Q${at + 1}`);
  const studentIds = Array.from({ length: students }, (_, at) => `Simulated ${at + 1}`);
  const names = rates.map((_, skill) => `Skill ${skill + 1}`);
  const truth = { itemIds, skills: names, needs: items.map(({ needs }) => needs) };
  return {
    attempts: { studentIds, itemIds, student, item, correct },
    truth,
    faulty: skills < 4 ? truth : withFaults(truth, random),
  };
}

/** The second skill's items join the first's, and its number goes to half of the third's. */
function withFaults({ itemIds, skills, needs }: QMatrix, random: Random): QMatrix {
  let third = 0;
  const tagged = needs.map((own) =>
    own.map((skill) => skill === 1 ? 0 : skill === 2 ? 1 + third++ % 2 : skill)
  );
  const [merged, split] = [`${skills[0]} and 2`, skills[2]];
  for (const item of random.shuffle([...needs.keys()]).slice(0, needs.length / 12)) {
    const [present] = tagged[item];
    const isRight = (skill: number): boolean =>
      skill === present || skill * present === 2 || tagged[item].includes(skill);
    const wrong = [...skills.keys()].filter((skill) => !isRight(skill));
    if (wrong.length > 0) tagged[item][0] = wrong[random.below(wrong.length)];
  }
  return {
    itemIds,
    skills: [merged, `${split}a`, `${split}b`, ...skills.slice(3)],
    needs: tagged.map((own) => [...new Set(own)]),
  };
}
