// A teacher's text is plain, but for these marks:
//
//   $…$  \(…\)  $$…$$  \[…\]     TeX, in the line or displayed; \$ is a dollar sign
//   ![what it shows](picture:ID)
//   [b]…[/b]                     bold within one line; also i, u, and s for struck out
//   | a | b |                     two or more such lines are a table

export interface Formula {
  /** With the marks around it. */
  readonly source: string;
  readonly tex: string;
  readonly displayed: boolean;
}

export interface Picture {
  readonly id: string;
  readonly alt: string;
}

/** How each part is written, on a page or in a file. */
export interface Writer {
  text(plain: string): string;
  formula(formula: Formula): string;
  picture(picture: Picture): string;
  emphasis(tag: string, inner: string): string;
  table(rows: string[][]): string;
  readonly dollar: string;
  readonly lineBreak: string;
}

/**
 * Single dollars follow Pandoc's rule, which leaves prices alone: no space just inside either, and
 * no digit after the second.
 */
export const FORMULA =
  /\\\$|\$\$([^$]+)\$\$|\\\[((?:[^\\]|\\[^[\]])+)\\\]|\\\(((?:[^\\]|\\[^()])*)\\\)|\$(?=\S)((?:\\.|[^$\\\n])+)(?<=\S)\$(?!\d)/gs;

export const LONGEST_ALT = 300;
const PICTURE = /!\[([^\]\n]{0,300})\]\(picture:([^)\s]{1,200})\)/;
const FORMULA_OR_PICTURE = new RegExp(`${FORMULA.source}|${PICTURE.source}`, "gs");
const TABLE = /((?:^\| .* \|$\n?){2,})/m;
/** Keeps a formula's or a picture's place while the rest is laid out. No stored text has it. */
const PLACE = "\0";

export function write(text: string, writer: Writer): string {
  const written: string[] = [];
  const rest = text.replaceAll(PLACE, "").replace(FORMULA_OR_PICTURE, (...match) => {
    const [formula, picture] = [formulaOf(match), pictureOf(match)];
    written.push(
      formula ? writer.formula(formula) : picture ? writer.picture(picture) : writer.dollar,
    );
    return PLACE;
  });
  const line = (text: string): string => emphasised(writer.text(text), writer);
  const cells = (row: string): string[] => row.slice(2, -2).split(" | ").map(line);
  const blocks = rest.split(TABLE).map((block, at) =>
    at % 2 === 1
      ? writer.table(block.trimEnd().split("\n").map(cells))
      : block.split("\n").map(line).join(writer.lineBreak)
  );
  let next = 0;
  return blocks.join("").replaceAll(PLACE, () => written[next++]);
}

export function formulasIn(text: string): Formula[] {
  return [...text.matchAll(FORMULA_OR_PICTURE)].flatMap((match) => formulaOf(match) ?? []);
}

export function picturesIn(text: string): Picture[] {
  if (!text.includes("](picture:")) return [];
  return [...text.matchAll(FORMULA_OR_PICTURE)].flatMap((match) => pictureOf(match) ?? []);
}

export function pictureMark({ id, alt }: Picture): string {
  return `![${alt}](picture:${id})`;
}

/** On one line and without marks. `read` may reword the formulas. */
export function toPlain(text: string, read = ({ tex }: Formula): string => tex): string {
  return write(text, {
    text: (plain) => plain,
    formula: read,
    picture: ({ alt }) => `[${alt || "picture"}]`,
    emphasis: (_, inner) => inner,
    table: (rows) => `${rows.map((cells) => cells.join(", ")).join("; ")} `,
    dollar: "$",
    lineBreak: " ",
  }).replace(/\s+/g, " ").trim();
}

export function escapeHtml(plain: string): string {
  return plain.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export function escapeAttribute(plain: string): string {
  return escapeHtml(plain).replaceAll('"', "&quot;");
}

function formulaOf([source, dollars, square, round, dollar]: string[]): Formula | undefined {
  const tex = dollars ?? square ?? round ?? dollar;
  return tex === undefined
    ? undefined
    : { source, tex, displayed: (round ?? dollar) === undefined };
}

function pictureOf(match: string[]): Picture | undefined {
  return match[6] === undefined ? undefined : { alt: match[5], id: match[6] };
}

/** A mark without its partner stays as it is, as in `a[i]`. */
function emphasised(line: string, writer: Writer): string {
  const parts: string[] = [];
  const open: Record<string, number[]> = { b: [], i: [], u: [], s: [] };
  for (const part of line.split(/(\[\/?[bius]\])/)) {
    const [, closes, tag] = /^\[(\/?)([bius])\]$/.exec(part) ?? [];
    const start = closes ? open[tag].pop() : undefined;
    if (start === undefined) {
      if (tag && !closes) open[tag].push(parts.length);
      parts.push(part);
      continue;
    }
    for (const starts of Object.values(open)) while (starts.at(-1)! > start) starts.pop();
    const inner = parts.splice(start).slice(1).join("");
    const isBlank = /^(\s|&nbsp;)*$/.test(inner);
    parts.push(isBlank ? `[${tag}]${inner}${part}` : writer.emphasis(tag, inner));
  }
  return parts.join("");
}
