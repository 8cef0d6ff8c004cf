import { truthAnswers } from "./kinds/true-false/kind.ts";
import { knownAnswer as answer, type Question } from "./question.ts";

const NONE = { title: "", feedback: "", hints: [], solution: "" };

/** One question of each kind, to download and write over. */
export const TEMPLATE: readonly Question[] = [{
  ...NONE,
  kind: "choice",
  title: "Adding fractions",
  text: "What is $\\frac{1}{2} + \\frac{1}{3}$?",
  skills: ["Fractions"],
  answers: [
    answer("$\\frac{5}{6}$", true),
    answer("$\\frac{2}{5}$", false, "You added the tops and the bottoms."),
    answer("$\\frac{1}{6}$", false),
  ],
  hints: ["Find a common denominator.", "Write both in sixths."],
  solution: "$\\frac{3}{6} + \\frac{2}{6} = \\frac{5}{6}$",
}, {
  ...NONE,
  kind: "true-false",
  text: "Every square is a rectangle.",
  skills: ["Shapes"],
  answers: truthAnswers(true),
}, {
  ...NONE,
  kind: "number",
  text: "A circle has the radius $\\frac{1}{2}$. What is its area?",
  skills: ["Shapes", "Fractions"],
  answers: [answer("0.785", true, "", 0.01)],
  feedback: "The area is $\\pi r^2$.",
}, {
  ...NONE,
  kind: "short",
  text: "What is a shape with four straight sides called?",
  skills: ["Shapes"],
  answers: [answer("quadrilateral", true), answer("quadrangle", true)],
}, {
  ...NONE,
  kind: "multiple",
  text: "Which of these are equal to a half?",
  skills: ["Fractions"],
  answers: [answer("0.5", true), answer("50%", true), answer("0.2", false)],
}];
