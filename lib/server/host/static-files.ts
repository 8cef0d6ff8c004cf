import { join } from "node:path";
import { lookup } from "mrmime";

/** A name with an extension, in folders whose names have no dot, so it cannot climb out. */
const FILE_PATH = /^(\/[\w-]+)+(\.[\w-]+)+$/;
/** Bundles here have their content's hash in their name. */
const HASHED_FOLDER = "/built/islands/";

export async function staticFile(
  folder: string,
  request: Request,
  pathname: string,
): Promise<Response | undefined> {
  if (!["GET", "HEAD"].includes(request.method) || !FILE_PATH.test(pathname)) return undefined;
  const path = join(folder, pathname);
  const file = await Deno.stat(path).catch(() => undefined);
  if (!file?.isFile) return undefined;
  const headers = {
    "content-type": lookup(path) ?? "application/octet-stream",
    "cache-control": pathname.startsWith(HASHED_FOLDER)
      ? "max-age=31536000, immutable"
      : "no-cache",
    "x-content-type-options": "nosniff",
    etag: `W/"${file.size}-${file.mtime?.getTime()}"`,
  };
  return request.headers.get("if-none-match") === headers.etag
    ? new Response(null, { status: 304, headers })
    : new Response(await Deno.readFile(path), { headers });
}
