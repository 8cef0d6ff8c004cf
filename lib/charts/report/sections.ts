// The parts of a report, and when each applies. The web app's pages are made of the same parts.
import type { VNode } from "preact";
import type { Analysis } from "../../analysis/types.ts";
import { Journeys, Learning } from "../learning/sections.tsx";
import { SkillMap } from "../learning/skill-map.tsx";
import { Decisions } from "./decisions.tsx";
import { Findings } from "./findings.tsx";
import { Groups } from "./groups.tsx";
import { Items } from "./items.tsx";
import { Options } from "./options.tsx";
import { QMatrix, Skills } from "./skills.tsx";
import { Students } from "./students.tsx";
import { Fit, Maps, Precision } from "./technical.tsx";

export interface ReportSection {
  readonly id: string;
  readonly title: string;
  applies(analysis: Analysis): boolean;
  Part(props: { analysis: Analysis }): VNode;
}

const always = (): boolean => true;
const isTest = ({ learning }: Analysis): boolean => !learning;
const isLog = ({ learning }: Analysis): boolean => !!learning;
const hasSkills = (analysis: Analysis): boolean => isTest(analysis) && analysis.skills.length > 1;

/** What a teacher needs comes first, and what a technical report needs last. */
export const SECTIONS: readonly ReportSection[] = [
  { id: "findings", title: "What to do", applies: always, Part: Findings },
  { id: "decisions", title: "The cut", applies: ({ mastery }) => !!mastery, Part: Decisions },
  { id: "groups", title: "Groups", applies: ({ groups }) => !!groups, Part: Groups },
  { id: "learning", title: "Learning", applies: isLog, Part: Learning },
  { id: "skill-map", title: "Skill map", applies: isLog, Part: SkillMap },
  { id: "journeys", title: "Through time", applies: isLog, Part: Journeys },
  { id: "students", title: "Students", applies: always, Part: Students },
  { id: "items", title: "Items", applies: always, Part: Items },
  {
    id: "options",
    title: "Options",
    applies: ({ items }) => items.some(({ options }) => options),
    Part: Options,
  },
  { id: "skills", title: "Skills", applies: hasSkills, Part: Skills },
  { id: "q-matrix", title: "What each item needs", applies: hasSkills, Part: QMatrix },
  { id: "maps", title: "Maps", applies: hasSkills, Part: Maps },
  { id: "precision", title: "Precision", applies: isTest, Part: Precision },
  { id: "fit", title: "Fit", applies: always, Part: Fit },
];
