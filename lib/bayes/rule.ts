import { type Confusion, countConfusion } from "./confusion.ts";
import {
  type Curve,
  curveHeight,
  curveMargin,
  type Line,
  type Point,
  type SignedLog,
} from "./geometry.ts";

/** Documents as points in log space. */
export interface Cloud {
  /** Which documents of the corpus these are. */
  readonly rows: Uint32Array;
  /** rows × (log x, log y) */
  readonly points: Float64Array;
  /** 1 for each row that is in the class. */
  readonly positive: Uint8Array;
}

export const RULE_KINDS = ["origin", "curve", "line"] as const;

/** Which points in log space are given the class. */
export type Rule =
  /** y < m·x, which in log space is the bisector shifted by log m. */
  | { readonly kind: "origin"; readonly logSlope: number }
  /** y < m·x + q, which in log space is a curve. */
  | { readonly kind: "curve" } & Curve
  /** log y < m · log x + q, straight in log space. */
  | { readonly kind: "line" } & Line;

export const BISECTOR: Rule = { kind: "origin", logSlope: 0 };

export function pointAt(points: Float64Array, at: number): Point {
  return { x: points[2 * at], y: points[2 * at + 1] };
}

/** How far a point lies on the class's side of the rule, in nats. */
export function margin(point: Point, rule: Rule): number {
  if (rule.kind === "curve") return curveMargin(point, rule);
  return boundaryAt(point.x, rule) - point.y;
}

/** The log y at which the decision changes. */
export function boundaryAt(logX: number, rule: Rule): number {
  if (rule.kind === "curve") return curveHeight(logX, rule);
  return rule.kind === "line" ? rule.slope * logX + rule.intercept : logX + rule.logSlope;
}

export function confusionOf({ points, positive }: Cloud, rule: Rule): Confusion {
  return countConfusion(positive, (at) => margin(pointAt(points, at), rule) > 0);
}

export function describeRule(rule: Rule): string {
  if (rule.kind === "origin") return `y < ${factor({ sign: 1, log: rule.logSlope })}x`;
  if (rule.kind === "line") {
    const { slope, intercept } = rule;
    return `log y < ${rounded(slope)} log x ${plusOrMinus(intercept)} ${
      rounded(Math.abs(intercept))
    }`;
  }
  const { sign, log } = rule.intercept;
  const size = powerOfE({ sign: Math.abs(sign), log });
  return `y < ${factor(rule.slope)}x ${plusOrMinus(sign)} ${size}`;
}

/** As in `e^-2000`, `-e^3.5` or `0`, which `parseSignedLog` reads back. */
export function powerOfE({ sign, log }: SignedLog, digits = rounded): string {
  return sign === 0 ? "0" : `${sign < 0 ? "-" : ""}e^${digits(log)}`;
}

/** Reads a plain number or a power of e, such as `-e^-2000`. */
export function parseSignedLog(text: string): SignedLog | undefined {
  const [, minus, exponent] = /^([+-]?)e\^(.+)$/.exec(text) ?? [];
  const value = text.trim() === "" ? NaN : Number(exponent ?? text);
  if (!Number.isFinite(value)) return undefined;
  if (exponent !== undefined) return { sign: minus === "-" ? -1 : 1, log: value };
  return value === 0
    ? { sign: 0, log: 0 }
    : { sign: Math.sign(value), log: Math.log(Math.abs(value)) };
}

function factor(value: SignedLog): string {
  return value.sign === 1 && value.log === 0 ? "" : `${powerOfE(value)} `;
}

function plusOrMinus(value: number): string {
  return value < 0 ? "-" : "+";
}

function rounded(value: number): string {
  return String(Number(value.toPrecision(5)));
}
