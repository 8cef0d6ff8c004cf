import { jointPoint, type Point } from "../../bayes/geometry.ts";
import { type Range, slopeControl, type Values } from "./controls.ts";
import {
  type Handle,
  interceptHandle,
  priorHandle,
  priorTrack,
  shiftHandle,
  slopeHandle,
} from "./handles.ts";
import { type Scene, throughOrigin } from "./scene.ts";

/**
 * How an exercise is answered on its plot. Each tool fills the fields that it is named for: `m`;
 * `m` and `q`; `shift`; `x` and `y`; `prior`.
 */
export type Tool =
  | { kind: "slope" }
  | { kind: "line"; interceptStep: number }
  | { kind: "shift" }
  | { kind: "point"; step: number; start: Point }
  | { kind: "prior"; likelihoods: Point };

export interface AnswerPlot {
  scene: Scene;
  /** Without one, the plot only illustrates. */
  tool?: Tool;
}

export interface ToolView {
  scene: Scene;
  handles: Handle[];
  ranges: Record<string, Range>;
  /** What the plot shows: the fields' values, or where the tool starts. */
  values: Values;
}

/** The plot with the learner's answer so far drawn in. */
export function withAnswer({ scene, tool }: AnswerPlot, given: Partial<Values>): ToolView {
  switch (tool?.kind) {
    case undefined:
      return { scene, handles: [], ranges: {}, values: {} };
    case "slope": {
      const { m = 1 } = given;
      const drawn = { ...scene, line: throughOrigin(m) };
      const ranges = { m: slopeControl(1, 1000) };
      return { scene: drawn, handles: [slopeHandle(drawn)], ranges, values: { m } };
    }
    case "line": {
      const { m = 1, q = 0 } = given;
      const drawn = { ...scene, line: { slope: m, intercept: q } };
      const ranges = { m: slopeControl(), q: { min: -10, max: 10, step: tool.interceptStep } };
      const handles = [interceptHandle(drawn), slopeHandle(drawn)];
      return { scene: drawn, handles, ranges, values: { m, q } };
    }
    case "shift": {
      const { shift = 0 } = given;
      const drawn = { ...scene, line: throughOrigin(Math.exp(shift)) };
      const span = scene.y.max - scene.y.min;
      const ranges = { shift: { min: -span, max: span, step: 0.05 } };
      return { scene: drawn, handles: [shiftHandle(drawn)], ranges, values: { shift } };
    }
    case "point": {
      const { x = tool.start.x, y = tool.start.y } = given;
      const at = { x, y };
      return {
        scene: { ...scene, dots: [...scene.dots, { at }] },
        handles: [{ name: "Your point", keys: ["x", "y"], at, valuesAt: ({ x, y }) => [x, y] }],
        ranges: { x: { ...scene.x, step: tool.step }, y: { ...scene.y, step: tool.step } },
        values: { x, y },
      };
    }
    case "prior": {
      const { prior = 0.5 } = given;
      const at = jointPoint(prior, tool.likelihoods.x, tool.likelihoods.y);
      const track = { kind: "guide" as const, points: priorTrack(tool.likelihoods) };
      return {
        scene: { ...scene, dots: [...scene.dots, { at }], paths: [track] },
        handles: [priorHandle(at, tool.likelihoods)],
        ranges: { prior: { min: 0, max: 1, step: 0.01 } },
        values: { prior },
      };
    }
  }
}
