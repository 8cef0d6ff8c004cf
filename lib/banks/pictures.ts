// A picture is named after its bytes, so that one file is stored once and its name tells nothing.

import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { imageMeta } from "image-meta";
import { InputError } from "../text/errors.ts";
import { quoted } from "../text/wording.ts";
import { BANK_LIMITS, type Draft, mapTexts, type Question, textsOf } from "./question.ts";
import { picturesIn } from "./text/markup.ts";

/** By id. */
export type Pictures = Map<string, Uint8Array>;

/** SVG is not among them, since it can hold scripts. */
const TYPES = ["png", "jpg", "gif", "webp"];

/** Checks a picture, adds it to `pictures` and gives its id, which ends in its true type. */
export function addPicture(pictures: Pictures, name: string, bytes: Uint8Array): string {
  const refusal = (cause: string): InputError =>
    new InputError(`The picture ${quoted(name)} ${cause}.`);
  const { pictureBytes, picturePixels } = BANK_LIMITS;
  if (bytes.length > pictureBytes) throw refusal(`is over the limit of ${pictureBytes / 1e6} MB`);
  const { type = "", width = 0, height = 0 } = headerOf(bytes);
  if (!TYPES.includes(type)) throw refusal("is not a PNG, JPEG, GIF or WebP");
  if (width * height > picturePixels) {
    throw refusal(`is over the limit of ${picturePixels / 1e6} megapixels`);
  }
  const id = `${createHash("sha256").update(bytes).digest("hex").slice(0, 32)}.${type}`;
  pictures.set(id, bytes);
  return id;
}

/**
 * Gives a function that moves a draft's pictures to `pictures`, and has its text name them by their
 * ids. A draft may name a picture that came with an earlier one.
 */
export function pictureTaker(pictures: Pictures): (draft: Draft) => Question {
  const given = new Map<string, { base64: string; id?: string }>();
  function idOf(name: string): string {
    const picture = given.get(name);
    if (!picture) return name;
    return picture.id ??= addPicture(pictures, name, Buffer.from(picture.base64, "base64"));
  }
  return ({ pictures: own = {}, ...question }) => {
    for (const [name, base64] of Object.entries(own)) given.set(name, { base64 });
    return mapTexts(question, (text) => text.replace(/(?<=\]\(picture:)[^)\s]+/g, idOf));
  };
}

/** The id of each picture, as often as it is used. */
export function pictureUses(question: Question): string[] {
  return textsOf(question).flatMap(picturesIn).map(({ id }) => id);
}

export function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("base64");
}

function headerOf(bytes: Uint8Array): Partial<ReturnType<typeof imageMeta>> {
  try {
    return imageMeta(bytes);
  } catch {
    return {};
  }
}
