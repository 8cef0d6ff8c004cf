import type { Responses } from "../../responses/types.ts";
import { Threads } from "../../wasm/threads.ts";
import { availableThreads } from "../../wasm/worker.ts";
import type { FitOptions } from "../fit-options.ts";
import { linksAbove, packItems, unpackItems } from "../links.ts";
import type { Estimate } from "../model.ts";
import type { Monitor } from "../monitor.ts";
import { passRates } from "../pass-rates.ts";
import { recordsOf } from "../records.ts";
import { finish } from "./finish.ts";
import { assignLanes } from "./lanes.ts";
import { principalFactors } from "./loadings.ts";
import { gatesFromFactors, gatesFromQ, startFrom } from "./start.ts";
import { type Draft, train } from "./train.ts";

export async function fitMarginal(
  responses: Responses,
  options: FitOptions,
  monitor: Monitor,
): Promise<Estimate> {
  const { q, seed = 1, pure = false } = options;
  const threads = new Threads(options.threads ?? await availableThreads());
  try {
    const records = recordsOf(responses);
    const lanes = assignLanes(records, Array.from(responses.studentIds.keys()), seed);
    const course = { records, lanes, pure, seed, threads, monitor };
    const rates = passRates(responses, "item");
    const skills = q?.skills.length ?? (typeof options.skills === "number" ? options.skills : 4);
    const gates = q
      ? gatesFromQ(q)
      : gatesFromFactors(principalFactors(records, rates, skills, seed));
    monitor.begin("fitting", 0.5);
    let draft: Draft = await train(
      startFrom(gates, skills, rates, pure),
      course,
      300,
      (t) => ({
        items: 1,
        population: t < (0.4) ? 0 : 1,
        gateCost: Math.max(0, Math.min(1, (t - 0.2) / 0.7)),
      }),
    );
    const round = 2;
    draft = {
      ...draft,
      items: packItems(
        unpackItems(draft.items).map((item) => ({
          ...item,
          links: linksAbove(item.links, 0.02).map((link) =>
            link.gate > round ? { ...link, gate: 1 } : link
          ),
        })),
      ),
    };
    monitor.begin("fitting", 0.8);
    draft = await train(draft, course, 400, (t) => {
      const pace = Math.min(1, 0.02 + (1 - t) * 1.3);
      return { items: pace, population: pace, gateCost: 1 };
    });
    monitor.begin("scoring students", 1);
    return { ...await finish(draft, course), converged: true, heldOut: null, warnings: [] };
  } finally {
    threads.close();
  }
}
