/** `-0.204` as `−0.20`, with a true minus sign, and none before a zero. */
export function decimal(value: number, digits = 2): string {
  const size = Math.abs(value).toFixed(digits);
  return value < 0 && Number(size) > 0 ? `−${size}` : size;
}

/** Drops the digits that single precision never had. A whole number keeps them all. */
export function sixDigits(value: number): number {
  if (Number.isInteger(value)) return value;
  const size = Math.abs(value);
  if (!(size >= 1e-6 && size < 1e5)) return Number(value.toPrecision(6));
  // The same without the text, which takes ten times as long.
  let scale = 10;
  while (size * scale < 1e5) scale *= 10;
  return Math.sign(value) * Math.round(size * scale) / scale;
}
