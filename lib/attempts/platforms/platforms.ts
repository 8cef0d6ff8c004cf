import type { Layout } from "../reading.ts";
import type { Column } from "../sheet/column.ts";
import {
  gradeThenQuestions,
  headedLike,
  pointsAfterQuestions,
  scoresInBrackets,
  type Shape,
  type ShapeFinder,
} from "./shapes.ts";

/**
 * What a platform's export does not say of itself. Columns go by patterns for their headings, without
 * case, spaces or punctuation. The general rules find every column that is not named here.
 */
interface Platform {
  readonly layout: Layout;
  /** The export has a column for each of these. Without them, it is known by its shape. */
  readonly signs?: readonly string[];
  /** Finds a wide table's items. */
  readonly shape?: ShapeFinder;
  /** By role. A long table names its item, which is the cells of these columns joined. */
  readonly columns?: Partial<
    Record<"student" | "item" | "unit" | "correct" | "order" | "view", readonly string[]>
  >;
  /** The question's text, which names the item where each student had another order. */
  readonly text?: string;
  /** Rows that are not answers. `what` is worded to follow a count. */
  readonly skip?: {
    readonly column: string;
    readonly cells: RegExp;
    readonly what: string;
    readonly unless?: "scaffolding";
    readonly onlyIf?: "overTime";
  };
  readonly newestFirst?: boolean;
  readonly milliseconds?: boolean;
  /** Rows with one student, item and order are one answer. */
  readonly writesCopies?: boolean;
  /** A row is a whole attempt, so a skipped question is not filled in from another one. */
  readonly wholeAttempts?: boolean;
  /** A skipped question earns 0, so an empty cell is one that was never asked. */
  readonly marksSkips?: boolean;
  /** Words in place of a mark say that it has yet to be given. */
  readonly writesWordsUntilMarked?: boolean;
  /** An answer has a row for each option, chosen or not. */
  readonly listsOptions?: boolean;
  /** Its own words for outcomes, with how any other file would write each. */
  readonly outcomes?: Readonly<Record<string, string>>;
  /** The export may have only choices. This says how to get one with marks. */
  readonly lacksMarks?: string;
}

/** A platform, with what the shape of one file's headings says. */
export type Export = Platform & Partial<Shape>;

const PLATFORMS: readonly Platform[] = [
  { layout: "google-forms", shape: scoresInBrackets, wholeAttempts: true },
  { layout: "canvas", shape: pointsAfterQuestions, newestFirst: true, marksSkips: true },
  {
    layout: "moodle",
    shape: gradeThenQuestions,
    wholeAttempts: true,
    writesWordsUntilMarked: true,
  },
  {
    layout: "datashop",
    signs: ["problemname", "stepname"],
    columns: {
      item: ["problemname", "stepname"],
      unit: ["problemhierarchy|level.+"],
      order: ["firsttransactiontime|stepstarttime"],
      view: ["problemview"],
    },
    skip: {
      column: "attemptatstep",
      cells: /^([2-9]|\d\d+)$/,
      what: "further tries at a step",
      onlyIf: "overTime",
    },
    outcomes: {
      ...{ ok: "1", error: "0", bug: "0", jit: "0" },
      ...{ initialhint: "0", hintlevelchange: "0", study: "" },
    },
    writesCopies: true,
  },
  {
    layout: "riiid",
    signs: ["contenttypeid", "contentid"],
    columns: { item: ["contentid"] },
    skip: { column: "contenttypeid", cells: /^(1([.,]0*)?|true)$/i, what: "lectures" },
    milliseconds: true,
  },
  {
    layout: "assistments",
    signs: ["original|orderid", "problemid", "userid"],
    columns: { item: ["problemid"], order: ["orderid"] },
    skip: {
      column: "original",
      cells: /^(0([.,]0*)?|false)$/i,
      what: "answers to scaffolding",
      unless: "scaffolding",
    },
    writesCopies: true,
  },
  {
    layout: "assistments",
    signs: ["userid", "logid", "sequenceid"],
    columns: { item: ["problemid|sequenceid"], order: ["logid"] },
  },
  {
    layout: "junyi",
    signs: ["uuid", "upid", "iscorrect"],
    columns: { student: ["uuid"], item: ["upid"], order: ["timestamptw"] },
  },
  {
    layout: "kahoot",
    signs: ["questionnumber", "player", "correctincorrect"],
    columns: { item: ["questionnumber"], correct: ["correctincorrect"] },
    skip: { column: "correctanswers", cells: /^$/, what: "answers to polls" },
  },
  {
    layout: "d2l",
    signs: ["qno", "answermatch", "outof"],
    columns: { item: ["sectionno", "qno"] },
    text: "qtext",
    writesCopies: true,
    listsOptions: true,
  },
  {
    layout: "prairielearn",
    signs: ["assessmentinstance", "question", "questionpoints"],
    columns: { item: ["question"] },
  },
  {
    layout: "blackboard",
    signs: ["questionid", "autoscore", "possiblepoints"],
    columns: { item: ["questionid"] },
    text: "question",
    writesWordsUntilMarked: true,
  },
  { layout: "blackboard", signs: ["questionid1", "possiblepoints1"], writesWordsUntilMarked: true },
  {
    layout: "moodle-responses",
    signs: ["(grade|bewertung|note|calificacion)\\d+", "(response|antwort|reponse|respuesta)1"],
    wholeAttempts: true,
    lacksMarks: "Download Moodle's grades report, or this one with the right answers shown.",
  },
  { layout: "canvas-new-quizzes", signs: ["itemid", "itemtype", "earnedpoints"], marksSkips: true },
  {
    layout: "canvas-gradebook",
    signs: ["student", "sisuserid|sisloginid", "section"],
    columns: { student: ["id"] },
    shape: headedLike(/\(\d+\)$/),
    outcomes: { ex: "", complete: "yes", incomplete: "no" },
  },
  {
    layout: "d2l-gradebook",
    shape: headedLike(/^(?<id>.+) Points Grade <Numeric MaxPoints:(?<outOf>[\d.,]+)/i),
  },
  {
    layout: "blackboard-gradebook",
    shape: headedLike(/^(?<id>.+) \[Total Pts: (?<outOf>[\d.]+)( Score)?\]/i),
  },
  { layout: "gradescope", signs: [".+latenesshms", ".+maxpoints"] },
  {
    layout: "gradescope",
    signs: ["latenesshms"],
    shape: headedLike(/^(?<id>.+) \((?<outOf>[\d.,]+) pts\)$/i),
  },
  { layout: "microsoft-forms", signs: ["completiontime", "totalpoints"], wholeAttempts: true },
  { layout: "zipgrade", signs: ["stu1|no1studentresponse", "(pri)?key1|no1primaryanswer"] },
];

/** The platform whose signs are all among these headings. */
export function signedPlatform(keys: readonly string[]): Platform | undefined {
  const all = keys.join("\n");
  return PLATFORMS.find(({ signs }) => signs?.every((sign) => whole(sign).test(all)));
}

/** The platform that a wide table came from, by its signs or by its shape. */
export function wideExport(columns: readonly Column[]): Export | undefined {
  const signed = signedPlatform(columns.map(({ key }) => key));
  for (const platform of PLATFORMS.filter((one) => one === signed || !one.signs)) {
    const shape = platform.shape?.(columns);
    if (shape || platform === signed) return { ...platform, ...shape };
  }
}

/** The columns whose headings fit a platform's pattern, in the order of its alternatives. */
export function headed(columns: readonly Column[], pattern?: string): Column[] {
  return (pattern?.split("|") ?? []).map(whole)
    .flatMap((one) => columns.filter(({ key }) => one.test(key)));
}

function whole(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`, "m");
}
