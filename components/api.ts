// How islands call the JSON API.
import { inFields } from "../lib/settings/fields.ts";

/** `body` is all that the server said, which may be more than the message. */
export class ApiError extends Error {
  constructor(message: string, readonly body?: unknown, readonly status?: number) {
    super(message);
  }
}

/** Sends a file or a form as it is, and anything else as JSON. Every failure has a message fit to show. */
export async function callApi<Reply>(
  method: string,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Reply> {
  const content = body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body);
  const response = await fetch(`/api${path}`, { method, body: content, signal }).catch(unreachable);
  const reply = await response.json().catch(() => undefined);
  if (signal?.aborted) unreachable();
  if (response.ok) return reply;
  const message = response.status === 401
    ? "You are signed out. Open the server's latest link, then try again."
    : reply?.error ?? `The server answered with the status ${response.status}.`;
  throw new ApiError(inFields({ message, parts: reply?.parts }), reply ?? {}, response.status);
}

function unreachable(): never {
  throw new ApiError("The server cannot be reached. Is it still running?");
}
