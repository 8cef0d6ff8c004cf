import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readPairs, readResponses } from "../../lib/mod.ts";
import { answers, fixture, gzip, refuses, triples, workbook, zip } from "./support.ts";

const TEXT = "student,item,correct\nZoë’s,q1,1\n";
const READ = "Zoë’s|q1|1";

function longLog(rows, end = "\n") {
  const lines = Array.from(
    { length: rows },
    (_, at) => `"s""ë${at >> 3}",i${at & 7},${at % 3 & 1},${at * 1e5}`,
  );
  return ["student,item,correct,timestamp", ...lines].join(end);
}

Deno.test("every kind of source, encoding and packing gives the same answers", async () => {
  const utf16 = Buffer.from(`\uFEFF${TEXT}`, "utf16le");
  const sources = [
    new Blob([TEXT]),
    new Blob([TEXT]).stream(),
    await new Blob([TEXT]).arrayBuffer(),
    ReadableStream.from([...Buffer.from(`\uFEFF${TEXT}`)].map((byte) => Uint8Array.of(byte))),
    TEXT.normalize("NFD"),
    utf16,
    utf16.subarray(2),
    Buffer.from(utf16).swap16(),
    Buffer.from(TEXT.replace("’", "\x92"), "latin1"),
    await gzip(TEXT),
    await gzip(utf16),
    zip({ "quiz.csv": TEXT }),
    workbook({ Sheet1: [["student", "item", "correct"], ["Zoë’s", "q1", true]] }),
  ];
  for (const [at, source] of sources.entries()) {
    assert.equal(await answers(source), READ, `source ${at}`);
  }
  const cyrillic = Buffer.from("student,item,correct\n\xc0\xed\xff,q1,1", "latin1");
  assert.equal(await answers(cyrillic, { encoding: "windows-1251" }), "Аня|q1|1");
});

Deno.test("quotes as R and tab-separated exports write them", async () => {
  assert.equal(await answers('"q1" "q2"\n"a \\"b\\" c" 1 0'), 'a "b" c|q1|1 a "b" c|q2|0');
  assert.equal(await answers('student\titem\tcorrect\na\t"Emma", part 1\t1'), 'a|"Emma", part 1|1');
});

Deno.test("JSON keeps long ids apart and takes Python's NaN", async () => {
  const line = (id, score) => `{"user":1234567890123456789${id},"item":"NaN","score":${score}}\n`;
  assert.equal(
    await answers(line(1, 1) + line(2, 0) + line(3, "NaN")),
    "12345678901234567891|NaN|1 12345678901234567892|NaN|0",
  );
});

Deno.test("a log of many blocks is read whole, with progress and true line numbers", async () => {
  const rows = 100_000;
  const text = longLog(rows, "\r\n");
  const fractions = [];
  const { responses } = await readResponses(text, {
    onProgress: ({ fraction }) => fractions.push(fraction),
  });
  const expected = Array.from(
    { length: rows },
    (_, at) => `s"ë${at >> 3}|i${at & 7}|${at % 3 & 1}`,
  );
  assert.equal(triples(responses).join(), expected.join());
  assert.ok(fractions.length > 2 && fractions.at(-1) === 1);
  await refuses(readResponses(await gzip(`${text}\r\na,q1,7,0`)), /line 100002/);
});

Deno.test("a signal stops the reading and closes the source", async () => {
  const controller = new AbortController();
  let cancelled = false;
  const endless = new ReadableStream({
    pull: (stream) => stream.enqueue(Buffer.from("a,q1,1\n".repeat(10_000))),
    cancel: () => void (cancelled = true),
  });
  const onProgress = ({ bytes }) => bytes > 4e6 && controller.abort();
  await assert.rejects(readResponses(endless, { signal: controller.signal, onProgress }), {
    name: "AbortError",
  });
  assert.ok(cancelled);
});

Deno.test("each limit gives a refusal that states it", async () => {
  const log = longLog(100);
  await refuses(readResponses(log, { limits: { responses: 99 } }), /limit of 99 responses/);
  await refuses(readResponses(log, { limits: { ids: 10 } }), /limit of 10 students/);
  await refuses(readResponses(`${"q,".repeat(100_001)}\n1,0`), /limit of 100,000 columns/);
  await refuses(readResponses(log, { limits: { lineBytes: 20 } }), /longer than the limit/);
  for (const packed of [await gzip(log), zip({ "a.csv": log })]) {
    await refuses(
      readResponses(packed, { limits: { unpackedBytes: 1500 } }),
      /unpacks to more than/,
    );
  }
  const vast = workbook({ a: Array(4000).fill([1]) }, (xml) => xml.replace('r="A1"', 'r="XFD1"'));
  await refuses(readResponses(vast), /limit of 50,000,000 cells/);
});

Deno.test("other and damaged files are named for what they are", async () => {
  await refuses(readResponses(Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0)), /old Excel workbook/);
  await refuses(readResponses("<!DOCTYPE html><p>Sign in"), /web page/);
  await refuses(
    readResponses((await gzip(longLog(100))).slice(0, -20)),
    /gzip file that is damaged/,
  );
  await refuses(readResponses(workbook({ a: [[1]] }).slice(0, -30)), /damaged or cut short/);
  await refuses(readPairs(zip({ "a.csv": TEXT, "b.csv": TEXT })), /several files/);
});

Deno.test("a workbook's other sheets are named, and can be chosen", async () => {
  const sheet = (name) => [["Name", "q1"], [name, 1]];
  const bytes = workbook({ "7A": sheet("a"), "7B": sheet("b") });
  assert.match((await readResponses(bytes)).warnings[0], /"7A" was read, not "7B"/);
  assert.equal(await answers(bytes, { sheet: "7b" }), "b|q1|1");
  await refuses(readResponses(bytes, { sheet: "7C" }), /no sheet "7C"/);
});

Deno.test("a hidden sheet is read when it is named", async () => {
  const { responses } = await readResponses(fixture("reported/hidden-first-sheet.xlsx"), {
    sheet: "Old",
  });
  assert.equal(responses.studentIds.length, 6);
});
