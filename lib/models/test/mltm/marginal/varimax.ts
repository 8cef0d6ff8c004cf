const MOST_SWEEPS = 20;

/** Turns the factors so that each item loads on few of them, mostly positively. */
export function varimax(factors: readonly Float64Array[]): Float64Array[] {
  const rotated = factors.map((factor) => factor.slice());
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    let largestTurn = 0;
    for (let a = 0; a < rotated.length; a++) {
      for (let b = 0; b < a; b++) largestTurn = Math.max(largestTurn, turn(rotated[a], rotated[b]));
    }
    if (largestTurn < 1e-3) break;
  }
  return rotated.map((factor) => {
    const skew = factor.reduce((total, value) => total + value * Math.abs(value), 0);
    return skew < 0 ? factor.map((value) => -value) : factor;
  });
}

/**
 * Kaiser's (1958) best turn φ of one pair, by half angles, since trigonometry differs between
 * runtimes. With u = x² − y² and v = 2xy over n items:
 *
 *     tan 4φ = (2 Σuv − 2 Σu Σv / n) / (Σ(u² − v²) − ((Σu)² − (Σv)²) / n)
 */
function turn(x: Float64Array, y: Float64Array): number {
  let [sumU, sumV, squares, products] = [0, 0, 0, 0];
  for (let item = 0; item < x.length; item++) {
    const u = x[item] * x[item] - y[item] * y[item];
    const v = 2 * x[item] * y[item];
    sumU += u;
    sumV += v;
    squares += u * u - v * v;
    products += 2 * u * v;
  }
  const rise = products - (2 * sumU * sumV) / x.length;
  const run = squares - (sumU * sumU - sumV * sumV) / x.length;
  const length = Math.sqrt(rise * rise + run * run);
  if (length < 1e-18) return 0;
  const doubleCosine = Math.sqrt(Math.max(0, (1 + run / length) / 2));
  const cosine = Math.sqrt((1 + doubleCosine) / 2);
  const sine = (rise < 0 ? -1 : 1) * Math.sqrt(Math.max(0, (1 - doubleCosine) / 2));
  for (let item = 0; item < x.length; item++) {
    const turned = cosine * x[item] + sine * y[item];
    y[item] = cosine * y[item] - sine * x[item];
    x[item] = turned;
  }
  return Math.abs(sine);
}
