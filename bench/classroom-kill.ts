// Kills a loopback server 20 times while 300 learners answer, and looks for what it acknowledged:
//   deno task build:web && deno run -A bench/classroom-kill.ts
import { killUnderLoad } from "../tests/classroom/crowd.ts";

const settings = { learners: 300, kills: 20 };
const outcome = await killUnderLoad(settings);
console.table({ ...settings, ...outcome });
Deno.exit(outcome.lost + outcome.doubled + outcome.errors > 0 ? 1 : 0);
