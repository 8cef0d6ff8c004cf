import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  fromQuery,
  invalidParameters,
  START,
  toCommand,
  toParameters,
} from "../../lib/bayes/lab/choices.ts";
import { handlesOf, Plane } from "../../lib/bayes/lab/plane.ts";
import { boundaryAt } from "../../lib/bayes/rule.ts";

const CHOICES = {
  category: "it's a & b",
  settings: { model: "multinomial", alpha: 0.25, beta: 1, features: 300, selection: "frequency" },
  folds: 3,
  rule: { kind: "curve", slope: { sign: 1, log: -4 }, intercept: { sign: -1, log: -2000 } },
};

const toQuery = (choices) =>
  String(new URLSearchParams(Object.entries(toParameters(choices)).filter(([, text]) => text)));

Deno.test("choices survive the address, and the starting ones leave it bare", () => {
  assert.deepEqual(fromQuery(toQuery(CHOICES)), CHOICES);
  assert.equal(toQuery(START), "");
});

Deno.test("an invalid address falls back to the starting values", () => {
  const query =
    "alpha=0&beta=x&features=1.5&model=7&selection=__proto__&folds=1e9&rule=line&slope=e^9";
  assert.deepEqual(fromQuery(query), START);
  assert.deepEqual(invalidParameters(query), query.split("&"));
  assert.deepEqual(invalidParameters(`${toQuery(CHOICES)}&beta=1.0&flat&constructor=1`), []);
});

Deno.test("the command quotes what a shell would misread", () => {
  assert.equal(
    toCommand(CHOICES, "my texts.csv"),
    String
      .raw`skillspace bayes 'my texts.csv' --category 'it'\''s a & b' --alpha 0.25 --features 300 ` +
      "--selection frequency --folds 3 --rule curve --slope 'e^-4' --intercept='-e^-2000'",
  );
});

Deno.test("a dragged end of the line goes where it is put, and the other end stays", async () => {
  const ranges = {
    x: { min: -1500, max: 0 },
    y: { min: -1200, max: 0 },
    gap: { min: -200, max: 400 },
  };
  await fc.assert(
    fc.property(fc.boolean(), fc.nat(1), fc.nat(300), (flat, end, top) => {
      const plane = new Plane(ranges, flat);
      const handles = handlesOf({ kind: "line", slope: 0.9, intercept: -20 }, plane.across);
      const { x } = plane.toDrawing(handles[end].point);
      const moved = handles[end].moveTo(plane.fromDrawing({ x, y: top }));
      assert.ok(Math.abs(plane.toDrawing(handlesOf(moved, plane.across)[end].point).y - top) < 0.1);
      const { point } = handles[1 - end];
      assert.ok(Math.abs(boundaryAt(point.x, moved) - point.y) < 0.01);
    }),
    { seed: 1 },
  );
});
