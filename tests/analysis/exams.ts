// Exams whose truth is known, from a two-parameter logistic model that is not the product's own.
import { clamp } from "../../lib/statistics/clamp.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { Random } from "../../lib/statistics/random.ts";
import { normal } from "../models/tests.ts";

const sigmoid = (logit) => 1 / (1 + Math.exp(-logit));

/** Difficulties are N(0, 1), and log slopes have an SD of 0.3 about the log of `slope`. */
export function drawItems(count, { seed = 1, slope = 1, prefix = "q" } = {}) {
  const random = new Random(seed, 1);
  return Array.from({ length: count }, (_, at) => ({
    id: prefix + (at + 1),
    difficulty: normal(random),
    slope: slope * Math.exp(0.3 * normal(random)),
  }));
}

/**
 * Levels are N(0, 1) about the `mean` of each of `groups`. An item may be `reversed`, be harder by
 * `shift` logits for every group but the first, or have several `marks` (Samejima's graded model).
 * `trueShare` is a student's expected share of the marks.
 */
export function sitExam(items, { groups = [{ students: 500, mean: 0 }], seed = 1 } = {}) {
  const random = new Random(seed, 2);
  const group = Uint16Array.from(groups.flatMap(({ students }, at) => Array(students).fill(at)));
  const levels = Array.from(group, (at) => (groups[at].mean ?? 0) + normal(random));
  const reaches = (student, { difficulty, slope, shift = 0, marks = 1 }) =>
    Array.from({ length: marks }, (_, step) =>
      sigmoid(
        slope * (levels[student] - difficulty) - (group[student] > 0 ? shift : 0) -
          (step - (marks - 1) / 2),
      ));
  const credit = levels.flatMap((_, student) =>
    items.map((item) => {
      const luck = random.uniform();
      const share = reaches(student, item).filter((reach) => luck < reach).length /
        (item.marks ?? 1);
      return item.reversed ? 1 - share : share;
    })
  );
  const fullMarks = Float32Array.from(items, ({ marks = 1 }) => marks);
  const responses = {
    studentIds: levels.map((_, student) => `s${student + 1}`),
    itemIds: items.map(({ id }) => id),
    student: Uint32Array.from(credit, (_, at) => Math.floor(at / items.length)),
    item: Uint32Array.from(credit, (_, at) => at % items.length),
    correct: Uint8Array.from(credit, (share) => Number(share === 1)),
    ...items.some(({ marks }) => marks) && { credit: Float32Array.from(credit), fullMarks },
    ...groups.length > 1 && { group, groupIds: groups.map((_, at) => `g${at + 1}`) },
  };
  const trueShare = (student) =>
    items.flatMap((item) => reaches(student, item)).reduce((a, b) => a + b) /
    fullMarks.reduce((a, b) => a + b);
  return { responses, levels, trueShare };
}

/** A class of 30 on 20 items. With `isFaulty`, the key of one, `reversed`, is the wrong way round. */
export function smallClass(seed, isFaulty, slope = 1) {
  const items = drawItems(20, { seed, slope });
  if (isFaulty) items[0].reversed = true;
  const { responses } = sitExam(items, { seed, groups: [{ students: 30 }] });
  return { responses, reversed: items[0].id };
}

/**
 * `items` questions of one mark, and essays of `marks`. An essay's share of its marks has an SD of
 * .18: .1 from the skill and .15 from elsewhere, of whose variance `own` would recur at every sitting.
 */
export function essayExam(seed, { own, students = 150, items = 20, marks = [40] }) {
  const questions = drawItems(items, { seed, slope: 1.3 });
  const exam = sitExam(questions, { seed, groups: [{ students }] });
  const random = new Random(seed, 3);
  const total = marks.reduce((a, b) => a + b, items);
  const trueShares = [];
  const rows = exam.levels.map((level, who) => {
    const usual = marks.map(() => 0.53 + 0.1 * level + 0.15 * Math.sqrt(own) * normal(random));
    trueShares.push(
      usual.reduce((sum, share, at) => sum + marks[at] * share, items * exam.trueShare(who)) /
        total,
    );
    const essays = usual.map((share, at) =>
      Math.round(marks[at] * clamp(share + 0.15 * Math.sqrt(1 - own) * normal(random), 0, 1))
    );
    return [
      `s${who}`,
      ...exam.responses.correct.subarray(items * who, items * (who + 1)),
      ...essays,
    ];
  });
  const headings = [...questions.map(() => 1), ...marks].map((full, at) => `Q${at + 1} /${full}`);
  return { text: [["student", ...headings], ...rows].join("\n"), trueShares };
}

/** How far the worst tenth of the students' `chances` is from the truth, and how many they place rightly. */
export function cutCalibration(chances, isAbove) {
  const order = [...chances.keys()].sort((a, b) => chances[a] - chances[b]);
  const gaps = Array.from({ length: 10 }, (_, tenth) => {
    const members = order.slice((tenth * order.length) / 10, ((tenth + 1) * order.length) / 10);
    return Math.abs(mean(members.map((who) => chances[who] - isAbove(who))));
  });
  const accuracy = mean(chances.map((chance, who) => Number(chance >= 0.5 === isAbove(who))));
  return { worstDecile: Math.max(...gaps), accuracy };
}

/** Two groups of 1,000, 0.8 SD apart, on 30 items. The first four are a logit harder for the second. */
export function unevenExam(seed, marks) {
  const items = drawItems(30, { seed })
    .map((item, at) => ({ ...item, marks: marks?.[at % marks.length], shift: at < 4 ? 1 : 0 }));
  const groups = [{ students: 1000, mean: 0.4 }, { students: 1000, mean: -0.4 }];
  return { items, ...sitExam(items, { seed, groups }) };
}
