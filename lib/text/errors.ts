import { type Message, messageOf, type Part, type Text } from "./message.ts";

/** Input that cannot be used. The message names the place and the cause, and is fit to show. */
export class InputError extends Error implements Message {
  override name = "InputError";
  readonly parts?: readonly Part[];

  constructor(text: Text = "", options?: ErrorOptions) {
    const { message, parts } = messageOf(text);
    super(message, options);
    this.parts = parts;
  }
}

/** Refuses a value, where one is given, that is not a whole number in the range. */
export function checkWhole(
  what: string,
  value: number | undefined,
  least: number,
  most = Infinity,
): void {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return;
  const range = most < Infinity ? `from ${least} to ${most}` : `from ${least} up`;
  throw new InputError(`${what} must be a whole number ${range}, not ${value}.`);
}
