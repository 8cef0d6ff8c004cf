// Progress in the open course stays in the browser, as one key for each milestone reached.
import { useEffect, useState } from "preact/hooks";

const PREFIX = "skillspace/learn/v1/";
const CHANGED = "skillspace:progress";

// Stands in where storage is switched off or full.
const reachedOnThisPage = new Set<string>();

export function reach(milestone: string): void {
  reachedOnThisPage.add(milestone);
  try {
    localStorage.setItem(PREFIX + milestone, "1");
  } catch {
    // The lesson still works; its ticks last until the page is left.
  }
  dispatchEvent(new Event(CHANGED));
}

export function hasReached(milestone: string): boolean {
  return reachedOnThisPage.has(milestone) || stored().includes(milestone);
}

export function forgetProgress(): void {
  reachedOnThisPage.clear();
  for (const milestone of stored()) localStorage.removeItem(PREFIX + milestone);
  dispatchEvent(new Event(CHANGED));
}

/** Empty on the server and at first in the browser, so that both draw the same. */
export function useProgress(): ReadonlySet<string> {
  const [reached, setReached] = useState(new Set<string>());
  useEffect(() => {
    const read = (): void => setReached(new Set([...stored(), ...reachedOnThisPage]));
    const listening = new AbortController();
    for (const event of [CHANGED, "storage", "pageshow"]) {
      addEventListener(event, read, { signal: listening.signal });
    }
    read();
    return () => listening.abort();
  }, []);
  return reached;
}

function stored(): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
