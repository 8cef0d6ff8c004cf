// What a log of practice shows to be wrong. Each finding rests on the answers, not only on the model.
import { uniformOutcome } from "../../models/cautions.ts";
import type { LearningModel } from "../../models/model.ts";
import { type Notice, notice, type Noticed, noticed } from "../../notices/notice.ts";
import { wilson } from "../../statistics/intervals.ts";
import { counted, listed, percent, quoted } from "../../text/wording.ts";
import { doubt, type Finding, finding, splitByCertainty } from "../diagnostics/finding.ts";
import { FEWEST_ANSWERS, type ItemFit, itemFit } from "../diagnostics/item-fit.ts";
import { unlinkedGroups } from "../diagnostics/scale.ts";
import { mapFindings, mapReach } from "../skill-map/changes.ts";
import { type Gain, gainEvidence, points, stopsOnSuccess } from "./gain.ts";
import { reversedItem } from "./reversed-item.ts";
import { type Run, shareAmong, type TracedLog, traceLog, usualTries } from "./traced-log.ts";

/** No learning is found once a gain this large is ruled out, and suspected if twice it is. */
const WORTHWHILE_GAIN = 0.1;
const FEWEST_STUDENTS = 10;
/** Few have mastered a skill if under this share have, after this many tries. */
const [FEW, FAIR_TRIES] = [0.25, 5];
/** And their last few answers must agree, by being right less often than this. */
const [LAST_TRIES, SHORTFALL] = [3, 0.15];

export function diagnoseLearning(
  model: LearningModel,
  sample: readonly number[],
  traced = traceLog(model, sample),
  fits = itemFits(traced),
): ReturnType<typeof splitByCertainty> & Noticed & { verdict: string } {
  const uniform = uniformOutcome(model.responses);
  if (uniform) {
    const findings = [finding("constant-item", { items: model.responses.itemIds }, uniform)];
    return { findings, ...noticed([]), worthALook: [], verdict: "Nothing else can be checked." };
  }
  const gains = gainEvidence(model).map(({ gain }) => gain);
  const ofSkills = model.skills.flatMap((name, skill) => {
    const runs = traced.runs[skill];
    if (runs.length < FEWEST_STUDENTS) return [];
    const known = knownAlready(traced, runs, name);
    if (known) return known;
    return [noLearning(traced, runs, name, gains[skill]), neverMastered(traced, runs, name)]
      .filter((found) => found !== undefined);
  });
  // A page about one student has no use for a search of the whole log.
  const ofMap = sample.length > 1 ? mapFindings(model) : [];
  const settled =
    gains.filter((gain, skill) => gain && isPrecise(gain) && !stopsOnSuccess(traced, skill)).length;
  const keys = fits.filter(({ correlation }) => correlation !== null).length;
  const verdict =
    `These answers could have shown a lack of learning in ${settled} of ${
      counted(gains.length, "skill")
    }: that takes many students with several tries each, who meet the items in ` +
    "different orders and do not stop as soon as they succeed. " +
    `The keys of ${keys.toLocaleString("en")} of ${counted(fits.length, "item")} were checked, ` +
    `which takes ${FEWEST_ANSWERS} students, and many more to be sure.${mapReach(model)}`;
  return {
    ...splitByCertainty([
      ...unlinkedGroups(model),
      ...wrongKeys(model, traced, fits),
      ...ofSkills,
      ...ofMap,
    ]),
    ...noticed(sampling(model, sample)),
    verdict,
  };
}

/** Why some skills are given no gain, and which gains rest on too few answers. */
export function doubtsAboutGains(model: LearningModel): Notice[] {
  const evidence = gainEvidence(model);
  const untold = model.skills.filter((_, skill) => !evidence[skill].isSeparable);
  const rough = model.skills.filter((_, skill) => {
    const { isSeparable, gain } = evidence[skill];
    return isSeparable && !(gain && isPrecise(gain));
  });
  const noGain = `No gain is given for ${listed(untold)}. Students meet the items there in much ` +
    "the same order, so learning and easier items look alike, and a chance that rises or falls " +
    "shows neither. How students stand within the class still holds. To measure a gain, ask a " +
    "few of the earlier questions again, or give students the questions in different orders.";
  const roughGain = `The gain in ${listed(rough)} is rough: too few students made enough tries ` +
    "to fix it, so it leans on the model's assumptions.";
  return [
    ...untold.length > 0 ? [notice("gain-unknown", "warning", noGain, { skills: untold })] : [],
    ...rough.length > 0 ? [notice("gain-rough", "info", roughGain, { skills: rough })] : [],
  ];
}

function sampling({ responses }: LearningModel, { length }: readonly number[]): Notice[] {
  if (length === responses.studentIds.length) return [];
  const all = counted(responses.studentIds.length, "student");
  const message = `Skills and items were checked on a random ${
    length.toLocaleString("en")
  } of the ${all}.`;
  return [notice("sampled", "warning", message)];
}

/** Each item's fit to the chances that it was given, on students' first tries at it. */
export function itemFits({ log, expected, strength, firstTries }: TracedLog): ItemFit[] {
  const residuals = {
    byItem: firstTries.map((answers) => Uint32Array.from(answers)),
    credit: Float32Array.from(log.credit ?? log.correct),
    weight: new Float32Array(expected.length).fill(1),
    expected,
    variance: expected.map((chance) => Math.max(chance * (1 - chance), 1e-6)),
    strength,
  };
  return firstTries.map((_, item) => itemFit(residuals, item));
}

function wrongKeys(
  model: LearningModel,
  traced: TracedLog,
  fits: readonly ItemFit[],
): Finding[] {
  const tests = fits.filter(({ correlation }) => correlation !== null).length;
  return fits.flatMap(({ correlation, groups }, item) => {
    if (!correlation || correlation > 0) return [];
    const [id, { length: answers }] = [model.responses.itemIds[item], traced.firstTries[item]];
    const [weak, strong] = [groups[0], groups.at(-1)!].map(({ observed }) => percent(observed));
    const message = `${quoted(id)} was passed by ${strong} of those strongest in its skills at ` +
      `the time, and by ${weak} of the weakest.`;
    return reversedItem({ id, correlation, answers }, tests, message) ?? [];
  });
}

function knownAlready(
  traced: TracedLog,
  runs: readonly Run[],
  name: string,
): Finding | undefined {
  const first = shareAmong(traced, runs.map(({ answers }) => answers[0]));
  // An easy first item is not enough.
  const all = shareAmong(traced, runs.flatMap(({ answers }) => answers));
  if (Math.min(first, all) < traced.mastery) return undefined;
  const message = `${quoted(name)} was right at the first try for ${percent(first)} of ${
    counted(runs.length, "student")
  }, and in ${percent(all)} of all tries.`;
  const isSure = wilson(first, runs.length).low >= traced.mastery;
  return (isSure ? finding : doubt)("known-already", { skills: [name] }, message);
}

function noLearning(
  traced: TracedLog,
  runs: readonly Run[],
  name: string,
  gain?: Gain,
): Finding | undefined {
  if (!gain || gain.low > 0 || gain.high >= 2 * WORTHWHILE_GAIN) return undefined;
  const share = shareAmong(traced, runs.flatMap(({ answers }) => answers));
  const isSure = gain.high < WORTHWHILE_GAIN && isPrecise(gain);
  const hasRoom = share < traced.mastery - WORTHWHILE_GAIN;
  if (!hasRoom || (!isSure && gain.estimate > WORTHWHILE_GAIN / 2)) return undefined;
  const [change, low, high] = [gain.estimate, gain.low, gain.high].map((share) => points(share));
  const message =
    `${quoted(name)} is right ${percent(share)} of the time. Over ${gain.tries} tries, ` +
    `for the same students and items, that changes by ${change} points (${low} to ${high}).`;
  return (isSure ? finding : doubt)("no-learning", { skills: [name] }, message);
}

function isPrecise({ low, high }: Gain): boolean {
  return high - low < 2 * WORTHWHILE_GAIN;
}

/** It counts all who began the skill, since those who finish soonest are the ones who master it. */
function neverMastered(
  traced: TracedLog,
  runs: readonly Run[],
  name: string,
): Finding | undefined {
  const tries = usualTries(runs);
  const mastered = runs.filter(({ wasMastered }) => wasMastered).length;
  const last = shareAmong(traced, runs.flatMap(({ answers }) => answers.slice(-LAST_TRIES)));
  if (tries < FAIR_TRIES || mastered >= FEW * runs.length || last >= traced.mastery - SHORTFALL) {
    return undefined;
  }
  const message = `${quoted(name)} was mastered by ${mastered.toLocaleString("en")} of ${
    counted(runs.length, "student")
  }, in about ${tries} tries each. Of their last ${LAST_TRIES}, ${percent(last)} were right.`;
  const isSure = wilson(mastered / runs.length, runs.length).high < FEW &&
    wilson(last, runs.length).high < traced.mastery - SHORTFALL;
  return (isSure ? finding : doubt)("never-mastered", { skills: [name] }, message);
}
