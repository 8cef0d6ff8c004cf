import { readdirSync } from "node:fs";
import type { Exercise } from "./exercise.ts";
import { type LessonId, lessonIndex } from "./outline.ts";

const FOLDER = new URL("./exercises/", import.meta.url);

async function load(file: string): Promise<Exercise> {
  return (await import(new URL(file, FOLDER).href)).default;
}

const files = readdirSync(FOLDER).filter((file) => /\.[jt]s$/.test(file));

/** Every file in exercises/, in the order of the course. */
export const EXERCISES: readonly Exercise[] = (await Promise.all(files.map(load))).sort((a, b) =>
  lessonIndex(a.lesson) - lessonIndex(b.lesson) || a.position - b.position
);

export function findExercise(id: string): Exercise | undefined {
  return EXERCISES.find((exercise) => exercise.id === id);
}

export function exercisesOf(lesson: LessonId): Exercise[] {
  return EXERCISES.filter((exercise) => exercise.lesson === lesson);
}
