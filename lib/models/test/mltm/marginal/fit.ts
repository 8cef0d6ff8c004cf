// The marginal estimator: short trials choose and judge a model, which then trains on everything.
import type { StepResponses } from "../../../../attempts/views/steps.ts";
import { type Notice, notice } from "../../../../notices/notice.ts";
import { Threads } from "../../../../wasm/threads.ts";
import { availableThreads } from "../../../../wasm/worker.ts";
import type { EstimatorOptions } from "../../../fit-options.ts";
import { type Fold, foldsOf } from "../../../held-out/folds.ts";
import { judge } from "../../../held-out/judge.ts";
import { earnsMoreSkills, type Trial } from "../../../held-out/skill-count.ts";
import type { JudgedAnswers, Neighbours } from "../../../model.ts";
import type { Monitor } from "../../../monitor.ts";
import { countNotices } from "../../../skill-choice.ts";
import type { Layout } from "../../layout.ts";
import { neighbourNotice } from "../../runs.ts";
import type { Estimate } from "../model.ts";
import { Questions, reliabilityOf, type Runs } from "./bundles.ts";
import { ChainFitter, type Pace, paceFor } from "./chains.ts";
import { type SettledSkills, settleSkills } from "./choose-skills.ts";
import { type Cohort, cohortOf } from "./cohort.ts";
import { finish } from "./finish.ts";
import type { Fitter, Outcome } from "./fitter.ts";
import { heldOutChances, plainPassRates } from "./held-out.ts";
import { dependentRuns } from "./neighbours.ts";
import { QuadratureFitter, suitsQuadrature } from "./quadrature.ts";
import { recurrenceOf } from "./recurrence.ts";
import { trialStudents } from "./sample.ts";
import { type SkillSource, skillSourceOf } from "./skill-source.ts";
import type { Context, Draft } from "./train.ts";

const MOST_EPOCHS = 2000;

export async function fitMarginal(
  responses: StepResponses,
  layout: Layout,
  options: EstimatorOptions,
  monitor: Monitor,
): Promise<Estimate> {
  const { seed = 1, pure = false } = options;
  const threads = new Threads(options.threads ?? await availableThreads(), !options.threads);
  try {
    return await new MarginalFit(responses, layout, options, { pure, seed, threads, monitor })
      .run();
  } finally {
    threads.close();
  }
}

class MarginalFit {
  readonly #cohort: Cohort;
  readonly #questions: Questions;
  readonly #source: SkillSource;
  readonly #pace: Pace;
  readonly #folds: readonly Fold[];
  /** Of those that were last found. */
  #areRunsSure = false;

  constructor(
    responses: StepResponses,
    readonly layout: Layout,
    readonly options: EstimatorOptions,
    readonly context: Context,
  ) {
    const plain = cohortOf(responses, context.threads.shared);
    this.#questions = new Questions(layout, plain);
    this.#cohort = { ...plain, bundles: this.#questions.givenBundles };
    this.#source = skillSourceOf(plain, options);
    this.#pace = paceFor(plain, this.#source, options.epochs ?? MOST_EPOCHS, options);
    this.#folds = foldsOf(responses, context.seed);
  }

  async run(): Promise<Estimate> {
    const { context, options: { skipsChecks = false } } = this;
    const [cohort, source] = [this.#cohort, this.#source];
    const oneSkillRuns = source.isChoosing ? await this.#oneSkillRuns() : [];
    const { skills, notices, ...choice } = await this.#settleSkills(oneSkillRuns);

    let runs = skills === 1 ? oneSkillRuns : [];
    let rough = await this.#roughFit(skills, runs);
    if (!source.isChoosing) {
      runs = await this.#runsLeftBy(rough);
      if (runs.length > 0) rough = await this.#roughFit(skills, runs);
    }
    const heldOut = await this.#judge(rough, skills, runs);
    const { draft, converged } = await this.#fullFit(rough, skills, runs);
    const doubts = source.learnsSkills && !source.isChoosing && !skipsChecks
      ? await this.#doubtsAboutCount(skills, heldOut.judged)
      : [];

    const recurrence = source.learnsSkills && skills > 1 && !skipsChecks &&
      await recurrenceOf(
        draft,
        cohort,
        context.monitor,
        (half) => this.#chains(skills, runs).open(half, true),
      );
    const neighbours = await this.#runsAsSkills(draft, oneSkillRuns) ??
      (runs.length > 0 &&
        { runs: this.#questions.idsOf(runs), ...!this.#areRunsSure && { mayBeChance: true } });
    context.monitor.begin("scoring students", 1);
    return {
      ...await finish(draft, cohort, context),
      ...choice,
      ...recurrence && { recurrence },
      ...neighbours && { neighbours },
      ...heldOut,
      converged,
      notices: [
        ...source.notices,
        ...notices,
        ...doubts,
        ...neighbours ? [neighbourNotice(neighbours)] : [],
      ],
    };
  }

  async #settleSkills(oneSkillRuns: Runs): Promise<SettledSkills> {
    const { skills, isChoosing, learnsSkills } = this.#source;
    const [cohort, source, { opening }] = [this.#cohort, this.#source, this.#pace];
    if (isChoosing && (learnsSkills || this.options.search)) {
      // Runs that could be topics are left for further skills to find.
      const bundles = this.#questions.bundlesWith(this.#questions.minor(oneSkillRuns));
      return await settleSkills(cohort, source, opening, bundles, this.options, this.context);
    }
    if (isChoosing) {
      const skillChoice = { candidates: [], closeCalls: [], range: [1, 1] as const };
      return { skills, skillChoice, notices: countNotices(1, skillChoice.range, 1) };
    }
    return { skills, notices: [] };
  }

  /** Says so if the skills that were asked for do no better than one. */
  async #doubtsAboutCount(skills: number, judged: JudgedAnswers | undefined): Promise<Notice[]> {
    const one = judged && (await this.#judge(undefined, 1, [])).judged;
    const trial = (skills: number, judged: JudgedAnswers): Trial => ({ skills, judged, runs: [] });
    if (one && earnsMoreSkills(trial(skills, judged), trial(1, one))) return [];
    const text =
      `These ${skills} skills do not clearly predict better than one, so read little into their differences.`;
    return [notice("too-many-skills", "warning", text)];
  }

  /** They bear on the count, so like the trials they do not depend on the seed. */
  async #oneSkillRuns(): Promise<Runs> {
    if (this.layout.hasAllBundles) return [];
    const fitter = this.#fitter(1, [], { ...this.context, seed: 0 });
    return this.#runsLeftBy(await fitter.roughly({ students: trialStudents(this.#cohort) }, true));
  }

  async #runsLeftBy(fitted: Draft): Promise<Runs> {
    // What a fit that was cut short leaves unexplained is no evidence.
    const { mostPasses, fewestPasses } = this.#pace.opening;
    if (this.layout.hasAllBundles || mostPasses < fewestPasses) return [];
    const questions = this.#questions;
    const found = await dependentRuns(fitted, this.#cohort, questions.orders, this.context);
    this.#areRunsSure = found.areSure;
    const runs = questions.unbundled(found.runs);
    const isExpertSkill = this.options.q ? questions.matchSkills(runs, fitted, false) : [];
    return runs.filter((_, at) => !isExpertSkill[at]);
  }

  /** The other reading, if most of the skills that were found are these runs. */
  async #runsAsSkills(draft: Draft, runs: Runs): Promise<Neighbours | undefined> {
    const skills = draft.population.mean.length;
    const matched = this.#questions.matchSkills(runs, draft, true).filter(Boolean).length;
    if (skills === 1 || matched < skills / 2) return undefined;
    const part = { students: trialStudents(this.#cohort) };
    const rough = await this.#fitter(1, runs).roughly(part, true);
    const { draft: oneSkill } = await this.#fullFit(rough, 1, runs);
    return {
      runs: this.#questions.idsOf(runs),
      oneSkillReliability: await reliabilityOf(oneSkill, this.#cohort, this.context),
    };
  }

  /** With answers so few as to need several folds, it has seen them all. Otherwise it is the one fold's. */
  #roughFit(skills: number, runs: Runs): Promise<Draft> {
    const skip = this.#folds.length === 1 ? this.#folds[0].skip : undefined;
    this.context.monitor.begin("fitting", 0.2);
    return this.#fitter(skills, runs).roughly(
      { students: trialStudents(this.#cohort), skip },
      false,
    );
  }

  async #judge(
    rough: Draft | undefined,
    skills: number,
    runs: Runs,
  ): Promise<ReturnType<typeof judge>> {
    const [cohort, folds] = [this.#cohort, this.#folds];
    if (folds.length > 1 && this.options.skipsChecks) return { heldOut: null };
    const chances = [];
    for (const fold of folds) {
      this.context.monitor.begin("judging on held-out answers", 0.1 / folds.length);
      const fitted = rough && folds.length === 1 ? rough : await this.#fitter(skills, runs).roughly(
        { students: trialStudents(cohort), skip: fold.skip },
        true,
      );
      chances.push(await heldOutChances(fitted, cohort, fold, this.context));
    }
    const rated = folds.map((fold) => ({ ...fold, passRates: plainPassRates(cohort, fold) }));
    return judge(cohort.responses, rated, chances);
  }

  #fullFit(rough: Draft, skills: number, runs: Runs): Promise<Outcome> {
    const hasEveryChain = trialStudents(this.#cohort).length === this.#cohort.everyone.length;
    this.context.monitor.begin("fitting", 0.1);
    return this.#fitter(skills, runs).fully(
      hasEveryChain ? rough : { ...rough, chains: undefined },
    );
  }

  #fitter(skills: number, runs: Runs, context = this.context): Fitter {
    const chains = this.#chains(skills, runs, context);
    return skills === 1 && !this.options.anchor && suitsQuadrature(chains.cohort)
      ? new QuadratureFitter(chains.cohort, this.options.epochs ?? MOST_EPOCHS, context)
      : chains;
  }

  #chains(skills: number, runs: Runs, context = this.context): ChainFitter {
    const cohort = { ...this.#cohort, bundles: this.#questions.bundlesWith(runs) };
    return new ChainFitter(cohort, this.#source, skills, this.#pace, {
      ...context,
      isBrief: this.#pace.isBrief,
    });
  }
}
