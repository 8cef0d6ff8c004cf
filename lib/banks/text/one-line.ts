// A typeset formula as plain text, for labels: `\frac{1}{2} \times x^2` is `1/2 × x²`.

const POWERS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', "#x27": "'" };

const joined = (parts: string[]): string => parts.join("");

/** How each MathML element reads on a line. A formula with any other element stays as TeX. */
const READINGS: Record<string, (parts: string[]) => string> = {
  ...{ mrow: joined, mstyle: joined, mi: joined, mn: joined, mtext: joined, mspace: () => " " },
  mo: ([sign = ""]) => /[=<>+×÷·⋅≠≤≥≈→±]/.test(sign) ? ` ${sign} ` : sign.replace("\u2061", " "),
  mfrac: ([top, bottom]) => `${grouped(top)}/${grouped(bottom)}`,
  msqrt: (parts) => `√${grouped(joined(parts))}`,
  msub: ([base, index]) => `${base}_${grouped(index)}`,
  msup: ([base, power]) => base + raised(power),
  mroot: ([base, index]) => ` ${raised(index)}√${grouped(base)} `,
};

/** Reads the MathML in what KaTeX made. */
export function lineOf(html: string): string | undefined {
  const mathml = /<semantics>(.*)<annotation/s.exec(html)?.[1];
  // A binomial coefficient is a fraction without its line.
  if (!mathml || mathml.includes("linethickness")) return undefined;
  const open: string[][] = [[]];
  const tags = mathml.replace(/<(\w+)[^>]*\/>/g, "<$1></$1>");
  for (const [, end, name, words] of tags.matchAll(/<(\/?)(\w+)[^>]*>|([^<]+)/g)) {
    if (words) open.at(-1)!.push(words.replace(/&([#\w]+);/g, (_, entity) => ENTITIES[entity]));
    else if (!(name in READINGS)) return undefined;
    else if (!end) open.push([]);
    else {
      const parts = open.pop()!;
      // `2\frac{1}{2}` must not read as 21/2, nor `\frac{1}{2}x` as 1/2x.
      const gap = name === "mfrac" || name === "msqrt" ? " " : "";
      open.at(-1)!.push(gap + READINGS[name](parts) + gap);
    }
  }
  return open.length === 1
    ? joined(open[0]).trim().replace(/\( +| +\)/g, (p) => p.trim())
    : undefined;
}

function raised(power: string): string {
  if (/^[∘′]+$/.test(power)) return power.replace("∘", "°");
  if (!/^−?\d+$/.test(power)) return `^${grouped(power)}`;
  return power.replace("−", "⁻").replace(/\d/g, (digit) => POWERS[+digit]);
}

function grouped(part: string): string {
  return /^([\d.]+|\p{L}[⁰¹²³⁴-⁹]*)$/u.test(part.trim()) ? part.trim() : `(${part.trim()})`;
}
