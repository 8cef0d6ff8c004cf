import assert from "node:assert/strict";
import { previewFile } from "../../lib/server/banks/files.ts";
import { TEMPLATE } from "../../lib/banks/template.ts";
import { Display } from "../../lib/banks/text/display.ts";
import { typesetQuestion } from "../../lib/banks/text/typeset.ts";

function shown(text) {
  const typeset = typesetQuestion({ ...TEMPLATE[1], text });
  const display = new Display(typeset);
  return { html: display.html(text), line: display.line(text), notes: typeset.notes.join() };
}

Deno.test("a label reads its formulas, or leaves them as they were typed", () => {
  const cases = {
    "Is $\\frac{1}{2} + \\frac{x+1}{3x}$\nodd?": "Is 1/2 + (x + 1)/(3x) odd?",
    "$2\\frac{1}{2} \\times \\sqrt{x^{10}} < a_1^{}$":
      "2\\frac{1}{2} \\times \\sqrt{x^{10}} < a_1^{}",
    "$2\\frac{1}{2} \\times \\sqrt{x^{10}} < \\pi^{-n}$": "2 1/2 × √x¹⁰ < π^(−n)",
    "$180^\\circ \\quad \\sqrt[3]{8} = f'(10^{-3})$": "180° ³√8 = f′(10⁻³)",
    "x\\(^{2}\\) costs [b]\\$5[/b]": "x² costs $5",
    "$\\binom{5}{2}$ $\\vec{a}$ $\\nope{a}$ $\\frac{$": "\\binom{5}{2} \\vec{a} \\nope{a} \\frac{",
  };
  for (const [text, label] of Object.entries(cases)) assert.equal(shown(text).line, label);
});

Deno.test("text stays text, but for its marks", () => {
  const cases = {
    "<img onerror=a> & $5 or $6\n\\$x\\$": "&lt;img onerror=a&gt; &amp; $5 or $6<br>$x$",
    "[b]a[i] is [u]this[/u][/b] [/i]": "<b>a[i] is <u>this</u></b> [/i]",
    '![a "<b>"](picture:x"y.png)':
      '<img src="/api/pictures/x&quot;y.png" alt="a &quot;&lt;b&gt;&quot;">',
    "| x | is alone |": "| x | is alone |",
    "$\\nope{<b>}$": "$\\nope{&lt;b&gt;}$",
  };
  for (const [text, html] of Object.entries(cases)) assert.equal(shown(text).html, html);
  assert.equal(shown("| a | $x | y$ |\n| 1 | 2 |").html.match(/role="cell"/g).length, 4);
  assert.doesNotMatch(shown("$\\href{javascript:a}{b} \\text{<script>}$").html, /<a |<script/);
  assert.match(shown("$\\nope$").notes, /Undefined control sequence/);
});

Deno.test("double dollars and square brackets are displayed", () => {
  const texts = [
    "$x^2$",
    "\\(x^2\\)",
    "$$ x^2 $$",
    "\\[\\begin{aligned}x^2\\\\[2mm]y\\end{aligned}\\]",
  ];
  const all = texts.map((text) => shown(text).html);
  for (const html of all) assert.match(html, /<msup>/);
  assert.deepEqual(all.map((html) => html.includes("katex-display")), [false, false, true, true]);
});

Deno.test("a formula that is too slow, too large or out of its line is shown as typed", () => {
  const cases = {
    "$\\begin{alignedat}{100000000}a\\end{alignedat}$": /too many columns/,
    "$\\begin{alignedat} { 1e8 }a\\end{alignedat}$": /too many columns/,
    [`$\\def\\a{${"x+".repeat(500)}}\\def\\b{${"\\a".repeat(20)}}${"\\b".repeat(20)}$`]:
      /too long|too deeply|Too many expansions/,
    "$\\def\\a#1{\\a{#1#1}}\\a x$": /too long|too deeply|Too many expansions/,
    [`$${"1+".repeat(1200)}1$`]: /too much/,
    "$\\raisebox{-900em}{\\rule{9em}{9em}}$": /far outside/,
    "$\\kern-900em x$": /far outside/,
  };
  for (const [text, cause] of Object.entries(cases)) {
    const { html, notes } = shown(text);
    assert.match(notes, cause);
    assert.equal(html, text);
  }
  assert.equal(shown("$$\\begin{alignedat}{2}a&=\\sqrt{b}\\end{alignedat}$$").notes, "");
  assert.ok(shown("$a$".concat(" ").repeat(1200)).html.length < 310_000);
});

Deno.test("a preview stops showing typeset formulas once it is large", async () => {
  const content = Array.from({ length: 18 }, (_, at) => `$${"1+".repeat(700)}${at}$ {T}`).join(
    "\n\n",
  );
  const reply = await previewFile({ name: "sums.gift", content, stored: new Set() });
  const { taken, warnings } = JSON.parse(new TextDecoder().decode(reply));
  assert.ok(reply.length < 3_500_000);
  assert.deepEqual([taken[0], taken[17]].map(({ shown }) => /katex/.test(shown.text)), [
    true,
    false,
  ]);
  assert.match(warnings[0], /typeset only on saving/);
});
