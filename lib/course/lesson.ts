import type { Confusion } from "../bayes/confusion.ts";
import type { Control, Values } from "./plot/controls.ts";
import type { Handle } from "./plot/handles.ts";
import type { Scene } from "./plot/scene.ts";

/** Out of a thousand people, how many test positive, rightly and wrongly. */
export interface Crowd {
  caught: number;
  alarmed: number;
}

/** What a lesson shows for one setting of its controls. */
export interface View {
  scene: Scene;
  handles: Handle[];
  /** One plain sentence under the plot. */
  caption: string;
  /** Fills the formulas' `\live{name}` slots. The controls' own values are there already. */
  live: Record<string, number | string>;
  /** The same moment in probability space, drawn small beside a plot of likelihood space. */
  inset?: Scene;
  crowd?: Crowd;
  confusion?: Confusion;
}

export interface Task<Key extends string = string> {
  ask: string;
  /** How the figure is set when the task begins, where that differs from the initial values. */
  start?: Partial<Values<Key>>;
  isDone(values: Values<Key>): boolean;
  /** Shown once it is done: what the learner has just seen. */
  note: string;
}

/** A control that is another way of writing the others, and so is not kept in the address. */
export interface Derived<Key extends string = string> {
  from(values: Values<Key>): number;
  to(value: number, values: Values<Key>): Partial<Values<Key>>;
}

/** Strings are course text. A paragraph that starts with "## " is a heading. */
export interface Lesson<Key extends string = string> {
  before: string[];
  after: string[];
  controls: Record<Key, Control>;
  derived?: Partial<Record<Key, Derived<Key>>>;
  /** TeX, with a `\live{name}` wherever a current number goes. */
  formulas: string[];
  tasks: Task<Key>[];
  /** Settings worth a link, among them the figures of Di Nunzio's chapter. */
  presets: { label: string; values: Partial<Values<Key>> }[];
  /** The setting drawn on the course's front page, if not the initial one. */
  cover?: Partial<Values<Key>>;
  view(values: Values<Key>): View;
}

/** Lets a lesson's file take its keys from its controls, and have the rest checked against them. */
export function defineLesson<Key extends string>(
  controls: Record<Key, Control>,
  lesson: Omit<Lesson<NoInfer<Key>>, "controls">,
): Lesson {
  return { controls, ...lesson } as unknown as Lesson;
}
