/** Keeps this process, and every peer that it starts, on one core. It needs Linux's `taskset`. */
export async function pinToOneCore(): Promise<void> {
  try {
    const status = await Deno.readTextFile("/proc/self/status");
    const [, lastAllowed] = status.match(/^Cpus_allowed_list:.*?(\d+)$/m)!;
    const args = ["--all-tasks", "--cpu-list", "--pid", lastAllowed, String(Deno.pid)];
    if ((await new Deno.Command("taskset", { args }).output()).success) return;
  } catch {
    // Not Linux, which the warning covers.
  }
  console.warn("Could not pin to one core. The times are CPU times over all threads.");
}
