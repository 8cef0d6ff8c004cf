// What the checks say of classes of 30 students × 20 items, half sound and half with a reversed key.
// deno run -A bench/small-classes.ts [CLASSES] [SLOPE] [FIRST SEED]
import { diagnose, type Diagnosis, type Finding, fit } from "../lib/mod.ts";
import { mean } from "../lib/statistics/moments.ts";
import { smallClass } from "../tests/analysis/exams.ts";

const [CLASSES = 400, SLOPE = 1, FIRST = 1] = Deno.args.map(Number);

const sound: Diagnosis[] = [];
const caught: { firm: boolean; named: boolean }[] = [];
for (let seed = FIRST; seed < FIRST + CLASSES; seed++) {
  const isFaulty = seed % 2 === 0;
  const { responses, reversed } = smallClass(seed, isFaulty, SLOPE);
  const diagnosis = diagnose(await fit(responses, { seed, threads: 1 }));
  const names = (some: readonly Finding[]): boolean =>
    some.some(({ items }) => items.includes(reversed));
  const firm = names(diagnosis.findings);
  if (isFaulty) caught.push({ firm, named: firm || names(diagnosis.worthALook) });
  else sound.push(diagnosis);
}

const share = (marks: boolean[]): string => `${(100 * mean(marks.map(Number))).toFixed(1)}%`;
const looks = sound.map(({ worthALook }) => new Set(worthALook.flatMap(({ items }) => items)).size);
const alarms = Object.entries(Object.groupBy(sound.flatMap((d) => d.findings), ({ kind }) => kind))
  .map(([kind, findings]) => `${kind} ${findings.length}`);
console.log(`${sound.length} sound classes
  with a firm finding   ${
  share(sound.map(({ findings }) => findings.length > 0))
} (target: 5% at most) ${alarms.join(", ")}
  items worth a look    ${mean(looks).toFixed(2)} a class (target: 1 at most)
${caught.length} classes with a reversed key
  named, either way     ${share(caught.map(({ named }) => named))} (target: 90% at least)
  as a firm finding     ${share(caught.map(({ firm }) => firm))}`);
