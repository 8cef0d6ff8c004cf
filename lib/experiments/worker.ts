import { serve } from "../wasm/worker.ts";
import { runTask, type Task } from "./tasks.ts";

// A request with no task only asks whether this worker has started.
serve((task: Task | null) => task && runTask(task, { threads: 1 }));
