// Runs in the browser: brings each island that the server rendered to life.
import { h, hydrate } from "preact";

document.querySelectorAll<HTMLElement>("skillspace-island").forEach(async (element) => {
  const { bundle, name, props } = element.dataset as Record<string, string>;
  const module = await import(bundle);
  hydrate(h(module[name], JSON.parse(props)), element);
  element.removeAttribute("data-props");
});
