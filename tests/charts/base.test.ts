import assert from "node:assert/strict";
import * as Plot from "@observablehq/plot";
import * as fc from "fast-check";
import { parseHTML } from "linkedom";
import { h } from "preact";
import { Chart } from "../../lib/charts/chart.tsx";
import { renderPage } from "../../lib/charts/page.tsx";
import { COLOURS, SERIES, signedTint, tint } from "../../lib/charts/palette.ts";
import { PAGE_STYLES } from "../../lib/charts/styles.ts";
import { figureToSvg } from "../../lib/charts/svg.ts";

function labelled(text) {
  const data = [{ x: 1, y: 2, text }, { x: 2, y: 3, text }];
  return {
    ariaLabel: text,
    key: [{ label: text, colour: COLOURS.blue }],
    marks: [
      Plot.dot(data, { x: "x", y: "y", tip: true }),
      Plot.text(data, { x: "x", y: "y", text: "text" }),
    ],
  };
}

function luminance(hex) {
  const digits = hex.length === 4 ? hex.slice(1).replace(/./g, "$&$&") : hex.slice(1);
  const [red, green, blue] = digits.match(/../g)
    .map((pair) => parseInt(pair, 16) / 255)
    .map((level) => level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

Deno.test("every colour has a contrast of 3:1 on the light and the dark page", () => {
  const surfaces = [...PAGE_STYLES.matchAll(/--surface: (#\w+)/g)].map((match) => match[1]);
  assert.equal(surfaces.length, 2);
  for (const surface of surfaces) {
    for (const colour of SERIES) {
      const ratio = (luminance(surface) + 0.05) / (luminance(colour) + 0.05);
      assert.ok(Math.max(ratio, 1 / ratio) >= 3, `${colour} on ${surface}`);
    }
  }
});

Deno.test("tints are clamped, and take their hue from the sign", () => {
  assert.equal(tint(7), `${COLOURS.blue}ff`);
  assert.equal(tint(-7), tint(0));
  assert.equal(signedTint(-1), `${COLOURS.orange}ff`);
});

Deno.test("a figure becomes a labelled SVG with no inline styles", () => {
  const svg = figureToSvg(labelled("Two points"), 500);
  const root = parseHTML(svg).document.querySelector("svg");
  assert.equal(root.getAttribute("role"), "img");
  assert.equal(root.getAttribute("aria-label"), "Two points");
  assert.match(svg, /viewBox="0 0 500 /);
  assert.equal(root.querySelectorAll("circle").length, 2);
  assert.doesNotMatch(svg, /style/);
});

Deno.test("only a wide chart is drawn a second time for phones", () => {
  const drawings = (width) =>
    renderPage({ title: "A page" }, h(Chart, { figure: labelled("A chart"), width }))
      .match(/role="img"/g).length;
  assert.deepEqual([drawings(400), drawings(640)], [1, 2]);
});

Deno.test("a user's text stays text in titles, labels, keys and marks", async () => {
  const pieces = fc.constantFrom("<script>", "</title>", "</svg>", '"', "'", "&amp;", "<!--", "a");
  await fc.assert(
    fc.property(fc.array(pieces, { minLength: 1, maxLength: 6 }), (parts) => {
      const text = parts.join("");
      const page = renderPage({ title: text }, h(Chart, { figure: labelled(text), width: 400 }));
      const { document } = parseHTML(page);
      assert.equal(document.querySelector("script"), null);
      assert.equal(document.querySelector("h1").textContent, text);
      assert.equal(document.querySelector(".chart-key").textContent.trim(), text);
      assert.equal(document.querySelector(".plot").getAttribute("aria-label"), text);
      assert.equal(document.querySelector('[data-mark="text"] text').textContent, text);
    }),
    { seed: 1, numRuns: 20 },
  );
});
