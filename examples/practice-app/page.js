// Asks, marks and chooses the next question wholly in the browser.
import { decodeModel, LearningSession, startingModel } from "skillspace";
import { QUESTIONS } from "./questions.js";

const file = await fetch("model.skillspace", { cache: "no-cache" });
if (!file.ok && file.status !== 404) {
  throw new Error(`The model could not be loaded: ${file.status}`);
}
const model = file.ok
  ? decodeModel(new Uint8Array(await file.arrayBuffer()))
  : startingModel(QUESTIONS);

// A session that last week's model saved opens under this week's.
const { session: saved } = localStorage;
const session = saved ? LearningSession.restore(model, saved) : new LearningSession(model);
const student = localStorage.student ??= crypto.randomUUID();
const element = (id) => document.getElementById(id);
let question;

function show() {
  const time = new Date();
  const [{ item, reason }] = session.next({ among: QUESTIONS, time });
  question = QUESTIONS.find((one) => one.item === item);
  element("question").textContent = item;
  element("reason").textContent = reason;
  element("skills").replaceChildren(
    ...session.skills(time).map(({ skill, chance, state }) =>
      Object.assign(document.createElement("li"), {
        textContent: `${skill}: ${Math.floor(100 * chance.estimate)}%, ${state}`,
      })
    ),
  );
  element("answers").href = `data:text/plain,${encodeURIComponent(localStorage.answers ?? "")}`;
}

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const { item, skills, answer } = question;
  const [correct, time] = [event.target.given.valueAsNumber === answer, Date.now() / 1000];
  session.answer(item, correct, { skills, time });
  localStorage.session = session.save();
  // A real app would post this row to its server.
  const row = JSON.stringify({ student, item, skills, correct, time });
  localStorage.answers = `${localStorage.answers ?? ""}${row}\n`;
  element("verdict").textContent = correct ? "Right." : `No: ${item} = ${answer}.`;
  event.target.reset();
  show();
});
show();
