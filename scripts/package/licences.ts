import { readdirSync, readFileSync } from "node:fs";

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The AssemblyScript runtime is compiled into core.wasm. */
const IN_THE_CORE = "node_modules/assemblyscript";

/** The notices of every package that one of `bundledFiles` came from, as one Markdown page. */
export function licenceNotices(bundledFiles: string[]): string {
  const folders = new Set(bundledFiles.flatMap((file) => file.match(PACKAGE_FOLDER)?.[0] ?? []));
  return [
    "# Third-party licences",
    "These packages are bundled in vendor/, static/built/ or core.wasm. The fonts' licences are " +
    "beside them in static/built/, and the data's terms are in data/README.md.",
    ...[IN_THE_CORE, ...folders].map(notice).sort(),
  ].join("\n\n") + "\n";
}

function notice(folder: string): string {
  const read = (file: string): string => readFileSync(`${folder}/${file}`, "utf8").trim();
  const { name, version, license, licenses, author } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder).filter((file) => NOTICE_FILE.test(file)).sort().map(read);
  if (texts.length === 0) {
    const declared = license ?? licenses?.[0].type;
    if (!declared) throw new Error(`${name} states no licence, so it cannot be bundled.`);
    texts.push(`Declared as ${declared}, with no text. Author: ${author?.name ?? author}.`);
  }
  return [`## ${name} ${version}`, ...texts.map((text) => `\`\`\`\`\n${text}\n\`\`\`\``)]
    .join("\n\n");
}
