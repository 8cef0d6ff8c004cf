/** JSON that is sent uncompressed: for a class's many small replies, that costs more than it saves. */
export function quickJson(value: unknown): Response {
  return Response.json(value, { headers: { "cache-control": "no-store, no-transform" } });
}
