import assert from "node:assert/strict";
import * as fc from "fast-check";
import { packItems } from "../../lib/models/test/mltm/links.ts";
import { Random } from "../../lib/statistics/random.ts";
import { NOBODY } from "../../lib/wasm/records.ts";
import { layOutBank, layOutWorkspace } from "../../lib/wasm/bank.ts";
import { StoredRecords } from "../../lib/wasm/stored-records.ts";
import { Threads } from "../../lib/wasm/threads.ts";
import { Tiling } from "../../lib/wasm/tiling.ts";
import { assertClose, finiteDifferences } from "../support/numbers.ts";
import { logLikelihoodOf, randomItems, recordsOf } from "./marginal-support.ts";

Deno.test("a sweep's likelihood and gradients agree with float64 and finite differences", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 21 }),
      fc.boolean(),
      fc.nat(),
      (skills, isSparse, seed) => {
        const random = new Random(seed);
        const bundles = ["a", "b"].map((id) => ({ id, spread: random.uniform(0.5, 1.5) }));
        const items = randomItems(12, skills, random)
          .map((item, at) => ({ ...item, bundle: bundles[at % 3] }));
        // Eleven students leave a lane empty. Sparse sheets, with their repeats, are packed another way.
        const sheets = Array.from({ length: 11 }, () =>
          items.flatMap((_, item) =>
            Array.from(
              {
                length: isSparse
                  ? [0, 0, 0, 0, 1, 4][random.below(6)]
                  : Math.min(1, random.below(9)),
              },
              () => ({ item, correct: random.below(2), weight: random.uniform(0.2, 2) }),
            )
          ));
        const draw = (low, high, length = skills) =>
          Array.from({ length }, () => random.uniform(low, high));
        const groups = [0, 1].map(() => ({
          mean: draw(0, 1),
          general: draw(0.5, 1.5),
          specific: draw(0.5, 1.5),
          contrasts: [draw(-1, 1)],
        }));
        const group = Uint16Array.from(sheets, (_, who) => Number(who >= 4));
        const samplingWeight = Float32Array.from(draw(0.3, 3, sheets.length));
        // Each skill's z, then the contrast, the two bundles and g.
        const coordinates = skills + 4;
        const positions = sheets.map(() => draw(-1.5, 1.5, coordinates));
        const logLikelihood = () =>
          sheets.reduce((total, sheet, who) => {
            const [z, { mean, general, specific, contrasts }] = [
              positions[who],
              groups[group[who]],
            ];
            const theta = mean.map((centre, k) =>
              centre + general[k] * z.at(-1) + specific[k] * z[k] + contrasts[0][k] * z[skills]
            );
            return sheet.reduce((sum, answer) => {
              const at = answer.item % 3;
              const effect = at < 2 ? bundles[at].spread * z[skills + 1 + at] : 0;
              const levels = theta.map((level) => level + effect);
              return sum + samplingWeight[who] * logLikelihoodOf([answer], items, levels);
            }, total);
          }, 0);

        const lanes = Uint32Array.of(...sheets.keys(), NOBODY);
        const data = {
          records: new StoredRecords(recordsOf(sheets), items.length),
          group,
          lanes,
          samplingWeight,
        };
        const { core, tiles: [[tile]], pointers } = new Tiling(data, skills, new Threads(1));
        assert.equal(core.region(Uint32Array, tile, 4).view()[3], Number(isSparse));
        const bank = layOutBank(core, packItems(items), groups);
        const work = layOutWorkspace(core, bank, true);
        const chains = core.allocate(Float32Array, 3 * 12 * coordinates);
        positions.forEach((z, who) =>
          z.forEach((value, k) =>
            chains.view()[12 * ((who >> 2) * coordinates + k) + (who & 3)] = value
          )
        );
        const roster = core.struct([
          core.struct(bank.structs),
          pointers.groups,
          pointers.samplingWeights,
          chains.pointer,
          items.length,
        ]);
        const room = core.room(core.kernels.tileRoomBytes(skills, bank.levels.skillOf.length, 3));
        core.kernels.sweepTile(roster, tile, work.struct, room.pointer, 1, 1, 0);

        const column = (region, lane, sign = 1) =>
          region.view().filter((_, at) => at % 4 === lane).map((value) => sign * value);
        const slopesBy = (owners, key) =>
          owners.map((owner) => {
            const held = [owner[key]];
            const [slope] = finiteDifferences(held, () => (owner[key] = held[0], logLikelihood()));
            owner[key] = held[0];
            return slope;
          });
        const links = items.flatMap((item) => item.links);
        assertClose(work.logLikelihood.view()[0], logLikelihood(), 1e-4);
        assertClose(column(work.linkSums, 0, -1), slopesBy(links, "difficulty"), 1e-3);
        assertClose(column(work.linkSums, 2, -1), slopesBy(links, "gate"), 1e-3);
        assertClose(column(work.itemSums, 0), slopesBy(items, "guess"), 1e-3);
        assertClose(column(work.itemSums, 1, -1), slopesBy(items, "slip"), 1e-3);
        const byLogSlope = [...column(work.linkSums, 3)];
        assertClose(
          items.map((item) =>
            byLogSlope.splice(0, item.links.length).reduce((a, b) => a + b) / item.slope
          ),
          slopesBy(items, "slope"),
          1e-3,
        );
        const sums = [0, 1, 2, 3].map((lane) => column(work.populationSums, lane))
          .reduce((total, lane) => total.map((sum, at) => sum + lane[at]));
        const found = [0, 1].map((at) => {
          const gradient = bank.levels.emptyLoadings();
          bank.levels.writeGradient(gradient, sums, at * sums.length / 2);
          return gradient;
        });
        const rows = (
          { mean, general, specific, contrasts },
        ) => [mean, general, specific, ...contrasts];
        assertClose(
          found.flatMap(rows).flatMap((row) => [...row]),
          groups.flatMap(rows).flatMap((row) => finiteDifferences(row, logLikelihood)),
          1e-3,
        );
        assertClose(
          found[0].bundles.map((slope, at) => slope + found[1].bundles[at]),
          slopesBy(bundles, "spread"),
          1e-3,
        );
      },
    ),
    { seed: 1, numRuns: 12 },
  );
});
