import { getMultipartBoundary, MultipartParser } from "@remix-run/multipart-parser";
import type { Context, Handlers } from "../../../lib/server/context.ts";
import { MEGABYTE, readBody } from "../../../lib/server/http.ts";
import { termUpload } from "../../../lib/server/runs/term-upload.ts";
import type { NamedFile } from "../../../lib/server/store/uploads.ts";
import { inBlocks } from "../../../lib/tables/bytes.ts";
import { InputError } from "../../../lib/text/errors.ts";
import { shortened } from "../../../lib/text/wording.ts";

export const handler: Handlers = {
  async POST(ctx) {
    const { uploads } = ctx.state.services;
    const [given, addTo] = ["name", "add-to"].map((name) => ctx.url.searchParams.get(name));
    const files = await sentFiles(ctx, given || "upload");
    const { name, content } = addTo || files.length > 1
      ? termUpload(files, addTo ? uploads.toExtend(addTo) : undefined)
      : { ...files[0], ...given && { name: given } };
    const upload = await uploads.addInParts({ name: shortened(name, 150), content });
    return Response.json(upload, { status: 201 });
  },
};

/** The body itself, or the files in a multipart form. */
async function sentFiles({ req, state }: Context, name: string): Promise<NamedFile[]> {
  const limit = state.services.settings.uploadMegabytes * MEGABYTE;
  const [type, content] = [req.headers.get("content-type") ?? "", await readBody(req, limit)];
  if (!type.startsWith("multipart/form-data")) return [{ name, content }];
  const files: NamedFile[] = [];
  try {
    // The built-in parser takes a large form in one go, while every other request waits.
    const limits = { maxFileSize: limit, maxTotalSize: limit };
    const parser = new MultipartParser(getMultipartBoundary(type) ?? "", limits);
    for await (const block of inBlocks([content])) {
      for (const part of parser.write(block)) {
        if (part.name === "file" && part.isFile) {
          files.push({ name: part.filename ?? name, content: part.bytes });
        }
      }
    }
    parser.finish();
  } catch (cause) {
    throw new InputError("The request's body is not a form, or has over 1,000 files.", { cause });
  }
  if (files.length > 0) return files;
  throw new InputError('The form has no file in a field named "file".');
}
