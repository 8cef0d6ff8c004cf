/**
 * Five colours of middle lightness, so that each has a contrast of 3:1 on both a light and a dark
 * page, spaced to stay apart under the three kinds of colour blindness. Blue and orange are furthest
 * apart: use them first, and from the third series on let a symbol or a label help.
 */
export const COLOURS = {
  blue: "#1070e4",
  orange: "#d26a04",
  green: "#08a85c",
  purple: "#ac54af",
  grey: "#757a81",
} as const;

/** Colours for series, in the order to use them. */
export const SERIES: readonly string[] = Object.values(COLOURS);

/** The page's own text colour. */
export const INK = "currentColor";

/** The colour behind a chart, for halos around labels. */
export const SURFACE = "var(--surface, Canvas)";

/** For amounts: `colour` from faint at 0 to full at 1. It is translucent, so it suits any page. */
export function tint(amount: number, colour: string = COLOURS.blue): string {
  const opacity = 0.08 + 0.92 * Math.min(Math.max(amount, 0), 1);
  return colour + Math.round(255 * opacity).toString(16).padStart(2, "0");
}

/** For signed amounts: orange at −1, faint at 0, blue at 1. */
export function signedTint(amount: number): string {
  return tint(Math.abs(amount), amount < 0 ? COLOURS.orange : COLOURS.blue);
}
