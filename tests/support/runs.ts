import assert from "node:assert/strict";

export const EXAMPLE = { example: "fraction-subtraction" };
/** A run that is over in a moment, and one that outlasts any test. */
export const QUICK_RUN = { data: EXAMPLE, skills: 2, epochs: 40, threads: 1 };
export const LONG_RUN = { kind: "dimensions", data: { synthetic: "100a" }, runs: 1000, threads: 1 };

/** Calls the API as the owner, checks the status, and returns the JSON. */
export async function api(server, method, path, json, expected) {
  const response = await server.asOwner(`/api${path}`, { json, method });
  const text = await response.text();
  assert.ok(expected ? response.status === expected : response.ok, `${response.status}: ${text}`);
  return text === "" ? undefined : JSON.parse(text);
}

export async function upload(server, name, body) {
  const path = `/api/uploads?name=${encodeURIComponent(name)}`;
  const response = await server.asOwner(path, { method: "POST", body });
  assert.equal(response.status, 201);
  return (await response.json()).id;
}

/** Polls a run until it satisfies `wanted`, which by default is that it has ended. */
export async function waitForRun(server, id, wanted = () => false) {
  for (;;) {
    const run = await api(server, "GET", `/runs/${id}`);
    if (wanted(run) || !["queued", "running"].includes(run.status)) return run;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

export async function finishedRun(server, request = QUICK_RUN) {
  const { id } = await api(server, "POST", "/runs", request, 202);
  const run = await waitForRun(server, id);
  assert.equal(run.status, "done", run.error);
  return run;
}

export async function modelBytes(server, id) {
  return await (await server.asOwner(`/api/runs/${id}/model`)).bytes();
}
