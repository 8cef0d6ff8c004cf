// Browsers limit how often a page may rewrite its address, and a drag would pass that limit.
const PAUSE_MS = 200;

let pending: Record<string, string | undefined> = {};
let timer: ReturnType<typeof setTimeout> | undefined;

/** Sets parameters of the page's address, or removes those that are undefined. */
export function keepInAddress(parameters: Record<string, string | undefined>): void {
  pending = { ...pending, ...parameters };
  clearTimeout(timer);
  timer = setTimeout(write, PAUSE_MS);
}

function write(): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(pending)) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  pending = {};
  history.replaceState(null, "", url);
}
