import { type Notice, notice } from "../notices/notice.ts";
import { Random } from "../statistics/random.ts";
import { counted } from "../text/wording.ts";
import { allRows, type Corpus, labelCounts } from "./corpus.ts";

export interface Split {
  readonly train: Uint32Array;
  readonly test: Uint32Array;
  /** Whether the test rows were drawn at random, because the corpus marks none. */
  readonly drawn: boolean;
}

const HOLD_OUT_SHARE = 0.2;
/** With fewer, even a perfect score leaves room for one mistake in ten. */
const FEWEST_TEST_TEXTS = 30;
const STREAMS = { holdOut: 1, folds: 2 };

/** The corpus's own split or, failing that, a fifth of each class held out. */
export function splitCorpus(corpus: Corpus, seed: number): Split {
  const drawn = corpus.testRows.length === 0;
  const test = drawn ? drawHoldOut(corpus, seed) : corpus.testRows;
  const tested = new Set(test);
  return { train: allRows(corpus).filter((row) => !tested.has(row)), test, drawn };
}

export function splitWarnings({ test }: Split): Notice[] {
  if (test.length >= FEWEST_TEST_TEXTS) return [];
  const texts = counted(test.length, "text");
  const message = `The test figures rest on only ${texts}, so new texts may fare far worse.`;
  return [notice("few-test-texts", "warning", message)];
}

function drawHoldOut(corpus: Corpus, seed: number): Uint32Array {
  const sizes = labelCounts(corpus, allRows(corpus));
  // A text stands for its rarest label, which would otherwise be likeliest to miss out.
  const strata = new Map<string | undefined, number[]>();
  corpus.labels.forEach((labels, row) => {
    const [rarest] = labels.toSorted((a, b) => sizes.get(a)! - sizes.get(b)!);
    if (!strata.has(rarest)) strata.set(rarest, []);
    strata.get(rarest)!.push(row);
  });
  const random = new Random(seed, STREAMS.holdOut);
  const held = [...strata.values()].flatMap((rows) => {
    const count = Math.min(Math.max(1, Math.round(rows.length * HOLD_OUT_SHARE)), rows.length - 1);
    return random.shuffle(rows).slice(0, count);
  });
  return new Uint32Array(held).sort();
}

/** Deals `rows` into folds that differ by at most one in size, and in members of the class. */
export function stratifiedFolds(
  rows: Uint32Array,
  positive: Uint8Array,
  count: number,
  seed: number,
): Uint32Array[] {
  const shuffled = new Random(seed, STREAMS.folds).shuffle(rows.slice());
  const ordered = new Uint32Array([
    ...shuffled.filter((row) => positive[row]),
    ...shuffled.filter((row) => !positive[row]),
  ]);
  return Array.from(
    { length: count },
    (_, fold) => ordered.filter((_, at) => at % count === fold).sort(),
  );
}
