import type { Context, Handlers } from "../../../lib/server/context.ts";
import { MEGABYTE, readBody, readForm } from "../../../lib/server/http.ts";
import { termUpload } from "../../../lib/server/runs/term-upload.ts";
import type { NamedFile } from "../../../lib/server/store/uploads.ts";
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
  if (!req.headers.get("content-type")?.startsWith("multipart/form-data")) {
    return [{ name, content: await readBody(req, limit) }];
  }
  const files = (await readForm(req, limit)).getAll("file").filter((one) => one instanceof File);
  if (files.length === 0) throw new InputError('The form has no file in a field named "file".');
  return await Promise.all(
    files.map(async (file) => ({ name: file.name, content: await file.bytes() })),
  );
}
