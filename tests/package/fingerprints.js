// Runs as it is in every runtime. Hashes what one seed gives, and counts the workers' replies, since
// a fit that had quietly kept to one thread would prove nothing about two.

let replies = 0;
if (typeof Worker === "undefined") {
  globalThis.process.on("worker", (worker) => worker.on("message", () => replies++));
} else {
  globalThis.Worker = class extends Worker {
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener("message", () => replies++);
    }
  };
}

async function sha256(content) {
  const bytes = ArrayBuffer.isView(content)
    ? content
    : new TextEncoder().encode(JSON.stringify(content));
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function fingerprints(skillspace, threads) {
  const answers = (design) => skillspace.simulate({ width: 9, offset: 2, ...design }).responses;
  const large = answers({ students: 1000, items: 100, skills: 10, active: [1, 3] });
  const small = answers({ students: 200, items: 16, skills: 2 });
  const hashes = {};
  const usedWorkers = {};
  async function record(name, work) {
    const before = replies;
    hashes[name] = await sha256(await work());
    // Each worker replies once merely on starting.
    usedWorkers[name] = replies - before > threads;
  }

  const fits = {
    "marginal": [large, { skills: 10, epochs: 20 }],
    "marginal, choosing the skills": [small, {}],
    "joint": [large, { method: "joint", skills: 10, epochs: 10 }],
  };
  for (const [name, [data, options]] of Object.entries(fits)) {
    let model;
    await record(name, async () => {
      model = await skillspace.fit(data, { ...options, seed: 7, threads });
      return skillspace.encodeModel(model);
    });
    const pairs = { ...data, student: data.student.slice(0, 500), item: data.item.slice(0, 500) };
    await record(`${name}: predictions`, () => skillspace.predict(model, pairs).probabilities);
  }

  const sweep = { candidates: [1, 2], runs: 2, epochs: 40, threads };
  await record("marginal sweep", () => skillspace.sweepSkills(small, sweep));
  await record("sweep", () => skillspace.sweepSkills(small, { ...sweep, method: "joint" }));

  const corpus = skillspace.corpusFrom(Array.from({ length: 200 }, (_, at) => ({
    terms: { [`a${at % 7}`]: 1 + at % 3, [`b${at % 10}`]: 2, [`c${at % 13}`]: 1 },
    labels: [at % 7 + at % 10 > 7 ? "high" : "low"],
  })));
  const { classifier } = await skillspace.trainClassifier(corpus, { tune: true, seed: 7 });
  await record("classifier", () => skillspace.encodeClassifier(classifier));
  await record("classifier: verdicts", () => skillspace.classify(classifier, corpus));
  return { hashes, usedWorkers };
}
