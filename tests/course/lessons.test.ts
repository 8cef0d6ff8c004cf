import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  initialValues,
  queryFromValues,
  valuesFromQuery,
  withChanges,
} from "../../lib/course/lesson-state.ts";
import { figureText } from "../../lib/course/lesson-text.ts";
import { LESSONS } from "../../lib/course/lessons/mod.ts";
import { fillFormula } from "../../lib/course/live-formula.ts";
import { arrowChange } from "../../lib/course/plot/arrows.ts";
import { boundary, distance, intoView } from "../../lib/course/plot/boundary.ts";
import { fromSteps, nudged, toSteps } from "../../lib/course/plot/controls.ts";
import { describeScene } from "../../lib/course/plot/describe.ts";
import { valuesFor } from "../../lib/course/plot/handles.ts";
import { ticks, toScreen } from "../../lib/course/plot/projection.ts";
import { choosesPositive, isMisplaced } from "../../lib/course/plot/scene.ts";

const OPTIONS = { seed: 1, numRuns: 60 };

function sliderValues(control) {
  const [first, last] = [toSteps(control, control.min), toSteps(control, control.max)];
  return Array.from({ length: last - first + 1 }, (_, at) => fromSteps(control, first + at));
}

/** Any setting of the sliders, with their ends well represented. */
function anyValues(lesson) {
  const entries = Object.entries(lesson.controls).map(([key, control]) => [
    key,
    fc.oneof(fc.constantFrom(control.min, control.max), fc.constantFrom(...sliderValues(control))),
  ]);
  return fc.record(Object.fromEntries(entries), { requiredKeys: [] })
    .map((changes) => initialValues(lesson, changes));
}

function viewOf(id, changes) {
  return LESSONS[id].view(initialValues(LESSONS[id], changes));
}

/** How far each arrow key takes each handle on screen, its own way and sideways. */
function arrowMoves(lesson, values) {
  const after = (changes) => lesson.view(withChanges(lesson, values, changes));
  const plot = { ...lesson.view(values), values, ranges: lesson.controls, after };
  return plot.handles.flatMap(({ name }, index) =>
    [[1, 0], [-1, 0], [0, 1], [0, -1]].map(([x, y]) => {
      const [from, to] = [plot, after(arrowChange(plot, index, { x, y }, 1))]
        .map(({ scene, handles }) => toScreen(scene, intoView(handles[index].at, scene)));
      const [right, down] = [to.x - from.x, to.y - from.y];
      return { name, along: right * x + down * y, across: right * y + down * x };
    })
  );
}

for (const [id, lesson] of Object.entries(LESSONS)) {
  Deno.test(`${id}: each task starts undone, and one slider can do it`, () => {
    for (const task of lesson.tasks) {
      const start = initialValues(lesson, task.start);
      assert.ok(!task.isDone(start), task.ask);
      const moves = Object.entries(lesson.controls)
        .flatMap(([key, control]) => sliderValues(control).map((value) => ({ [key]: value })));
      moves.push({ alpha: 10, beta: 10 });
      const usable = moves.filter((move) => Object.keys(move).every((key) => key in start));
      assert.ok(usable.some((move) => task.isDone(withChanges(lesson, start, move))), task.ask);
    }
  });

  Deno.test(`${id}: any setting can be drawn, and comes back from its address`, async () => {
    const { formulas } = figureText(lesson);
    const slots = [...formulas.join("").matchAll(/@(\w+)@/g)].map(([, name]) => name);
    assert.ok(slots.length > 0);
    await fc.assert(
      fc.property(anyValues(lesson), (values) => {
        const { scene, handles, live, inset, caption } = lesson.view(values);
        const filled = formulas.map((formula) => fillFormula(formula, { ...values, ...live }));
        assert.doesNotMatch([caption, describeScene(scene), ...filled].join(), /undefined|NaN/);
        for (const name of slots) assert.notEqual({ ...values, ...live }[name], undefined, name);
        for (const drawn of inset ? [scene, inset] : [scene]) {
          assert.ok(ticks(drawn.x).length >= 3);
          const line = drawn.line ? boundary(drawn, drawn.line) : [];
          for (const point of [...line, ...handles.map(({ at }) => at)]) {
            const { x, y } = intoView(point, drawn);
            assert.ok(Number.isFinite(x + y));
          }
        }
        const query = Object.entries(queryFromValues(lesson, values)).filter(([, text]) => text);
        assert.deepEqual(valuesFromQuery(lesson, new URLSearchParams(query)), values);
      }),
      OPTIONS,
    );
  });

  Deno.test(`${id}: a handle put down where it stands changes nothing`, () => {
    const values = initialValues(lesson, lesson.cover);
    const before = lesson.view(values).handles;
    for (const [index, handle] of before.entries()) {
      const after = lesson.view(withChanges(lesson, values, valuesFor(handle, handle.at)));
      assert.ok(distance(after.handles[index].at, handle.at) < 0.01, handle.name);
    }
  });

  Deno.test(`${id}: an arrow key never takes a handle against its direction`, async () => {
    await fc.assert(
      fc.property(anyValues(lesson), (values) => {
        for (const { along, across } of arrowMoves(lesson, values)) {
          assert.ok(along >= -0.06 * Math.abs(across), `${along} along, ${across} across`);
        }
      }),
      { ...OPTIONS, numRuns: 15 },
    );
    for (const { start } of lesson.tasks) {
      const moves = arrowMoves(lesson, initialValues(lesson, start));
      for (const name of new Set(moves.map(({ name }) => name))) {
        assert.ok(moves.some((move) => move.name === name && move.along > 0), `${name} is stuck`);
      }
    }
  });

  Deno.test(`${id}: an arrow key always moves a control, and never past its end`, () => {
    for (const control of Object.values(lesson.controls)) {
      for (const value of sliderValues(control)) {
        const next = nudged(control, value, 1);
        assert.ok(next <= control.max && (next > value || value >= control.max * 0.97));
      }
    }
  });
}

Deno.test("the first lesson's object changes class at a slope of 3/7", () => {
  const decision = (changes) => {
    const { scene } = viewOf("posterior", changes);
    return choosesPositive(scene, scene.dots[0].at);
  };
  assert.deepEqual([{ m: 0.43 }, { m: 0.42 }, { hit: 2, pass: 2 }].map(decision), [
    true,
    false,
    false,
  ]);
});

Deno.test("losses that are all equal give no line, and a slope brings it back", () => {
  const equal = initialValues(LESSONS.posterior, { hit: 1, pass: 1 });
  const { scene, caption } = LESSONS.posterior.view(equal);
  assert.equal(scene.line, undefined);
  assert.match(caption, /no line/);
  assert.equal(withChanges(LESSONS.posterior, equal, { m: 2 }).m, 2);
});

Deno.test("the rare disease has a posterior of 2%", () => {
  const { live } = viewOf("priors", { prior: 0.001, ifC: 0.99, ifNot: 0.05 });
  assert.equal(live.x.toFixed(4), "0.0194");
});

Deno.test("a product of hundredths underflows at the 162nd", () => {
  assert.ok(viewOf("underflow", { k: 161 }).live.y > 0);
  assert.equal(viewOf("underflow", { k: 162 }).live.y, 0);
});

Deno.test("three objects are separated only when de-normalised, and only with an intercept", () => {
  for (const id of ["intercept", "curve"]) {
    const separates = (changes) => {
      const { scene } = viewOf(id, changes);
      return !scene.dots.some((dot) => isMisplaced(scene, dot));
    };
    const presets = LESSONS[id].presets.filter(({ label }) => /Separated|closer/.test(label));
    assert.deepEqual(presets.map(({ values }) => separates(values)), [true, true]);
    for (let m = -2; m <= 8; m += 0.25) {
      assert.ok(!separates({ normalised: 0, m, q: 0 }));
      for (let q = -1; q <= 1; q += 0.1) assert.ok(!separates({ normalised: 1, m, q }));
    }
  }
});

Deno.test("figures 1 to 9 of the paper each have a button", () => {
  const labels = Object.values(LESSONS).flatMap(({ presets }) => presets.map(({ label }) => label));
  assert.deepEqual(
    labels.flatMap((label) => /Figure (\w+)/.exec(label)?.[1] ?? []),
    ["1", "2", "3", "4", "5", "6a", "6b", "6c", "7", "8", "9a", "9b"],
  );
});

Deno.test("an address out of range or unreadable still gives a usable figure", () => {
  const query = new URLSearchParams("k=1e9&inC=<script>&inNot=-4&__proto__=1");
  assert.deepEqual(valuesFromQuery(LESSONS.underflow, query), { k: 250, inC: 0.02, inNot: 0.01 });
});

Deno.test("a formula's slots take numbers of any size, and signs", () => {
  const filled = fillFormula("@a@ @sign@ @b@", {
    a: -0.30000000000000004,
    sign: "<",
    b: 1.234e-200,
  });
  assert.equal(filled.replace(/<.?span.*?>|&thinsp;/g, ""), "−0.3 &lt; 1.23×10<sup>−200</sup>");
});

Deno.test("where a pass costs what a false alarm does, the line stands as its caption says", () => {
  for (const [hit, isC] of [[0, true], [2, false]]) {
    const { scene, caption } = viewOf("posterior", { pass: 1, hit });
    assert.equal(choosesPositive(scene, scene.dots[0].at), isC);
    assert.ok(caption.endsWith(isC ? "goes to c." : "goes to c̄."), caption);
    assert.ok(boundary(scene, scene.line).every(({ x, y }) => !Number.isNaN(x + y)));
  }
});
