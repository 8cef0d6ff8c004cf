// The app's questions. Add to them at any time: a model takes items and skills that it has not met.
const FACTORS = [3, 4, 6, 7, 8, 9];
const pairs = FACTORS.flatMap((a, at) => FACTORS.slice(at).map((b) => [a, b]));

export const QUESTIONS = pairs.flatMap(([a, b]) => [
  { item: `${a} + ${b}`, skills: ["Adding"], answer: a + b },
  { item: `${a} × ${b}`, skills: ["Multiplying"], answer: a * b },
  { item: `${a * b} ÷ ${a}`, skills: ["Dividing"], answer: b },
]);
