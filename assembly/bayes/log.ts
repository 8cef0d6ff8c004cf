/**
 * The natural logs of two positive, normal doubles, to within 1e-15 of max(1, |log|). Scores sum
 * thousands of logs and are then subtracted from one another, which float32 would not survive.
 */
@inline
export function logPair(value: v128): v128 {
  // value = 2^exponent · mantissa, with the mantissa in [√½, √2).
  const exponent = i64x2.shr_s(i64x2.sub(value, f64x2.splat(Math.SQRT1_2)), 52);
  const mantissa = i64x2.sub(value, i64x2.shl(exponent, 52));

  // log(mantissa) = 2 atanh(ratio) = 2 (ratio + ratio³/3 + …), and |ratio| < 0.172.
  const one = f64x2.splat(1);
  const ratio = f64x2.div(f64x2.sub(mantissa, one), f64x2.add(mantissa, one));
  const square = f64x2.mul(ratio, ratio);
  let series = f64x2.splat(2.0 / 17);
  series = horner(series, square, 2.0 / 15);
  series = horner(series, square, 2.0 / 13);
  series = horner(series, square, 2.0 / 11);
  series = horner(series, square, 2.0 / 9);
  series = horner(series, square, 2.0 / 7);
  series = horner(series, square, 2.0 / 5);
  series = horner(series, square, 2.0 / 3);
  series = horner(series, square, 2.0);

  const doublings = f64x2.convert_low_i32x4_s(i32x4.shuffle(exponent, exponent, 0, 2, 0, 2));
  return f64x2.add(f64x2.mul(doublings, f64x2.splat(Math.LN2)), f64x2.mul(ratio, series));
}


@inline
function horner(sum: v128, variable: v128, coefficient: f64): v128 {
  return f64x2.add(f64x2.mul(sum, variable), f64x2.splat(coefficient));
}
