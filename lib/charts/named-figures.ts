// The figures that the web app draws in the browser. A function cannot be sent there, so they go by name.
import type { FigureSource } from "./figure.ts";
import { calibrationFigure, itemFitFigure } from "./model/fit.ts";
import { itemMapFigure, studentMapFigure } from "./model/maps.ts";
import { profileFigure } from "./model/profile.ts";
import { qMatrixFigure } from "./model/q-matrix.ts";
import { skillScaleFigure } from "./model/skill-scale.ts";
import { rhoFigure } from "./rho-figure.ts";
import { sweepFigure } from "./sweep-figure.ts";
import { targetFigure } from "./target-figure.ts";

const FIGURES = {
  calibration: calibrationFigure,
  itemFit: itemFitFigure,
  itemMap: itemMapFigure,
  profile: profileFigure,
  qMatrix: qMatrixFigure,
  rho: rhoFigure,
  skillScale: skillScaleFigure,
  studentMap: studentMapFigure,
  sweep: sweepFigure,
  target: targetFigure,
};

type FigureName = keyof typeof FIGURES;

/** `args` must be plain JSON, and no more of it than the figure needs. */
export type NamedFigure = {
  [Name in FigureName]: { readonly figure: Name; readonly args: Parameters<typeof FIGURES[Name]> };
}[FigureName];

export function figureOf({ figure, args }: NamedFigure): FigureSource {
  return (FIGURES[figure] as (...args: unknown[]) => FigureSource)(...args);
}
