import { nearestItems, nearestStudents } from "../../analysis/neighbours.ts";
import { tidy } from "../../analysis/tables.ts";
import { text, whole } from "../../settings/values.ts";
import { defineCommand, UsageError } from "../command.ts";
import { loadModelWithDoubts } from "../model.ts";
import { printCsv } from "../output.ts";

export const command = defineCommand({
  arguments: ["MODEL"],
  flags: {
    student: { value: text("ID"), help: "Find the students most like this one" },
    item: { value: text("ID"), help: "Find the items most like this one" },
    count: { value: whole(1), help: "How many (5)" },
  },
  async run([path], { student, item, count }): Promise<void> {
    if ((student === undefined) === (item === undefined)) {
      throw new UsageError("Give either --student or --item.");
    }
    const model = await loadModelWithDoubts(path);
    const neighbours = student === undefined
      ? nearestItems(model, item!, count)
      : nearestStudents(model, student, count);
    await printCsv([
      [student === undefined ? "item" : "student", "distance"],
      ...neighbours.map(({ id, distance }) => [id, tidy(distance)]),
    ]);
  },
});
