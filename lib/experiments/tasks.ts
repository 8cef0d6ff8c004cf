import { pictureTrial } from "./reproduction/picture.ts";
import { measureTrial, type TaskContext } from "./reproduction/trial.ts";
import { jointTrial, marginalTrials } from "./sweep/candidate.ts";

/** The pieces of work that can be sent to a worker. Each has plain data in and out. */
const TASKS = { measureTrial, pictureTrial, jointTrial, marginalTrials };

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<typeof TASKS[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<typeof TASKS[Name]>>;

export interface Task<Name extends TaskName = TaskName> {
  readonly name: Name;
  readonly input: TaskInput<Name>;
}

export function runTask({ name, input }: Task, context: TaskContext): Promise<unknown> {
  return TASKS[name](input as never, context);
}
