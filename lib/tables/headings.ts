/** Each list holds the usual names for one kind of column, the most telling first. */
export const words = (list: string): string[] => list.split(/\s+/).filter(Boolean);
const withIds = (nouns: string): string[] => [
  ...words(nouns).flatMap((noun) => words("id no number code").map((suffix) => noun + suffix)),
  ...words(nouns),
];

/** Each word of one list with each of the other, in either order. */
const pairs = (some: string, others: string): string[] =>
  words(some).flatMap((one) => words(others).flatMap((other) => [one + other, other + one]));

const PEOPLE = `anonstudent student user learner pupil examinee candidate person participant
  respondent subject testtaker player stu schuler eleve etudiant alumno estudiante aluno leerling`;
const TASKS = "item question problem exercise task content aufgabe frage pregunta questao vraag";

const TRIES = words("attempt attemptnumber attemptno attemptnum try");
const TIMES = words(
  `timestamp timestampms datetime starttime startedon started submitted submittedat
  answeredat createdat date time`,
);

export const HEADINGS = {
  studentId: [
    ...withIds(PEOPLE).filter((name) => name !== "subject"),
    ...words(
      "students id uid sid pid idnumber sisid sisuserid rollno rollnumber matrikelnummer orgdefinedid",
    ),
  ],
  /** `id_alumno`, and `IDSTUD` as TIMSS has it. */
  idOfStudent: words(`${PEOPLE} stud`).map((noun) => `id${noun}`),
  email: words("email emailaddress studentemail mail emailadresse username login sisloginid"),
  fullName: words(
    "name studentname studentnames fullname learnername pupilname yourname nomcomplet subject",
  ),
  firstName: words("firstname givenname forename vorname prenom nombre nome voornaam"),
  lastName: words(`lastname surname familyname nachname nom nomdefamille apellido apellidos
    cognome sobrenome achternaam`),
  item: [
    ...withIds(TASKS),
    ...words(
      "items qid iid itemname questionname problemname itemlabel questiontitle questionidentifier q qno",
    ),
    ...words(TASKS).map((noun) => `id${noun}`),
  ],
  correct: words(`correct iscorrect correctfirstattempt answeredcorrectly firstattempt correctness
    wascorrect right isright outcome success result score itemscore scored mark marks points
    pointsearned earnedpoints questionpoints autoscore grade richtig korrekt correcto correcta acierto punkte resp label value y`)
    .concat(pairs("points marks mark score", "given obtained awarded earned received scored")),
  /** These may hold an outcome, or what the student chose. */
  choice: words(
    "response answer useranswer studentanswer studentresponse choice antwort reponse respuesta resposta",
  ).concat(pairs("selected chosen given submitted", "answer option choice response")),
  key: words(
    "key answerkey correctanswer rightanswer correctresponse correctoption solution richtigeantwort reponsecorrecte bonnereponse respuestacorrecta respostacorreta",
  ),
  outOf: words(`outof max maxscore maxmark maxmarks maxpoints maximum pointspossible possible
    possiblepoints fullmarks maximumscore maximummark marksavailable`),
  skill: words(`skillid skillids skill skills skillname kcdefault kc kcs kcid knowledgecomponent
    knowledgecomponents attribute attributes concept concepts conceptid conceptids subjectids tags tag topic topics`),
  quiz: [
    ...withIds("quiz test exam assessment assignment homework week"),
    "quizname",
    "quiztitle",
    "testname",
    "file",
  ],
  wording: words("questiontext itemtext qtext wording prompt stem text"),
  bundle: words("bundle bundleid testlet testletid passage passageid"),
  weight: words("weight weights"),
  frequency: words("freq frequency frequencies count counts n ncases"),
  tries: TRIES,
  time: TIMES,
  order: [...TRIES, "orderid", ...TIMES, "order"],
} as const;

const TOTAL =
  /\b(totals?|sum|summe|gesamt\w*|overall|average|percent(age)?|pct|rank)\b|%|^n (in)?correct$/;
const RESULT =
  /score|points|marks|correct|accuracy|\b(count|n|num|number of|freq\w*|attempts?|tries|hints?|time|duration|lateness|seconds|minutes)\b|^grade \d/;
const TOTALS = words(
  "mean avg rawscore totalscore sumscore numcorrect finalgrade note nota passed",
);
const DESCRIPTIONS = words(`group grp class classid classroom section cohort form set year school
  schoolid teacher teacherid course gender sex male female girl boy age dob dateofbirth country language
  condition treatment booklet version status state comment comments note notes remarks feedback
  duration timetaken completed index row rowid no nr klasse gruppe geschlecht classe groupe grupo`);
const ITEM_LIKE =
  /^(q|i|it|item|question|task|problem|exercise|ex|aufgabe|frage) ?\d+ ?[a-z]?( \d+)?$/;

/** A heading as lower-case words, without accents and punctuation. */
export function wordsOf(heading: string): string {
  return heading.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/#/g, " no ")
    .replace(/[^\p{L}\p{N}%]+/gu, " ").trim();
}

/** A heading without its case, accents, spacing and punctuation. */
export function keyOf(heading: string): string {
  return wordsOf(heading).replaceAll(" ", "");
}

let roles: Map<string, string> | undefined;

/** Which of the four main parts of a table a heading names, if any. */
export function roleOf(heading: string): string | undefined {
  const { studentId, email, fullName, firstName, lastName, item, correct, choice, skill } =
    HEADINGS;
  const student = [...studentId, ...email, ...fullName, ...firstName, ...lastName];
  roles ??= new Map(
    Object.entries({ student, item, correct: [...correct, ...choice], skill })
      .flatMap(([role, names]) => names.map((name) => [name, role] as const))
      .filter(([name]) => name.length > 1),
  );
  return roles.get(keyOf(heading));
}

/** `Q1`, `item_07`, `Question 3b`. */
export function looksLikeItem(heading: string): boolean {
  return ITEM_LIKE.test(wordsOf(heading));
}

/** `Total /20` and `Overall %`, but also `Average speed`. */
export function mayBeTotal(heading: string): boolean {
  const plain = wordsOf(heading);
  const isQuestion = /^\d+(\.\d+)*[:.)] |\?$/.test(heading);
  return plain.split(" ").length <= 3 && !isQuestion && TOTAL.test(plain);
}

/** Whether a heading names a result, a count or a duration. */
export function namesResult(heading: string): boolean {
  return RESULT.test(wordsOf(heading)) || TOTAL.test(wordsOf(heading)) ||
    TOTALS.includes(keyOf(heading));
}

/** Whether a heading names a total or something about the student, rather than an item. */
export function describesStudent(heading: string): boolean {
  const key = keyOf(heading);
  const role = roleOf(heading);
  return role === "student" || role === "correct" || (mayBeTotal(heading) && TOTAL.test(key)) ||
    [TOTALS, DESCRIPTIONS, HEADINGS.weight, HEADINGS.order].some((list) => list.includes(key));
}

/** Whether a heading has a word for something about the student, as `Year 7` and `Sex (1=F)` do. */
export function mentionsStudent(heading: string): boolean {
  const parts = wordsOf(heading.replace(/([a-z])([A-Z])/g, "$1 $2")).match(/\p{L}{3,}/gu) ?? [];
  return parts.some((word) =>
    DESCRIPTIONS.includes(word) || /^(grade|term|wave|level)$/.test(word)
  );
}

const GRAND_TOTAL =
  /^((total|sum|overall|final|raw|quiz|test|user|earned|n|num|number|of|score|points|marks?|correct|percent(age)?|%|gesamt|summe)( |$))+$/;

/** Whether a heading names the total of all the items, as `Score` and `Grade/10.00` do. */
export function isGrandTotal(heading: string): boolean {
  const plain = wordsOf(heading.replace(/([a-z])([A-Z])/g, "$1 $2")).replace(
    /( \d+)+( marks| points)?$/,
    "",
  );
  return /^grade ?\/ ?\d/i.test(heading) || (!/\d/.test(heading.replace(/[/(].*/, "")) &&
    GRAND_TOTAL.test(plain) && /total|sum|score|correct|percent|%|earned|gesamt/.test(plain));
}

const ADMIN = words(`late submitted flag flags flagged absent excused exempt iep ell esl eal sen fsm
  consent consented attempt attempts tries hint hints retake retaken resit enrolled pass passed fail
  failed complete completed finished graded reviewed proctored accommodation accommodations count
  answered unanswered skipped omitted blank blanks missing wrong incorrect subtotal subscore section
  part view views logins unattempted ungraded partially`);
const FILLERS = words(
  "is has was yet to be correct n no num number of used taken total score submission status days",
);

/** Whether a heading is all words of record-keeping, as `is_late`, `Hints used` and `Part 2` are. */
export function isRecordKeeping(heading: string): boolean {
  const plain = wordsOf(heading.replace(/([a-z])([A-Z])/g, "$1 $2")).replace(/\d+| \w$/g, "").split(
    " ",
  );
  const telling = plain.filter((word) => word !== "" && !FILLERS.includes(word));
  return telling.length > 0 && telling.every((word) => ADMIN.includes(word));
}

/** What `E1` and `E28` have in common. */
export function familyOf(heading: string): string | undefined {
  const key = keyOf(heading);
  return /\d/.test(key) ? key.replace(/\d+[a-z]?$|\d+/g, "#") : undefined;
}

/** The headings of a table's unnamed index, as pandas and R give them on a second saving. */
export function isUnnamed(heading: string): boolean {
  return /^(|unnamed0|x|1)$/.test(keyOf(heading)) && heading !== "1";
}
