// How a learner gets in, and is known again.
import type { Context } from "../context.ts";
import { readCookie, withCookie } from "../cookies.ts";
import { Refusal } from "../http.ts";
import { hashSecret } from "../secrets.ts";
import { CLASS_CODE_LENGTH, PRIVATE_CODE_LENGTH, readCode, showCode } from "./codes.ts";
import { networkOf } from "./guess-limit.ts";
import { LONGEST_LEARNER_NAME, readName } from "./names.ts";
import type { Learner } from "./roster.ts";

const COOKIE = "learner";
const COOKIE_DAYS = 180;

type Caller = Pick<Context, "req" | "url" | "state">;

export interface Session {
  readonly learner: Learner;
  /** The learner's private code. Only their browser has it; the server keeps its hash. */
  readonly code: string;
}

/** The form at /join. `leave` agrees to end the session that this device has. */
export type JoinForm = Readonly<Record<"code" | "name" | "ticket" | "private", string>> & {
  readonly leave: boolean;
};

/** Someone of this name is in the class, and it may be the one who is asking. */
export class NameTaken extends Refusal {
  constructor(name: string) {
    super(409, `“${name}” is in this class already.`);
  }
}

/** Going on would sign the present learner out of this device. */
export class WouldSignOut extends Refusal {
  constructor() {
    super(409, "This device is in a class already.");
  }
}

export function sessionOf(ctx: Caller): Session | undefined {
  const code = codeIn(ctx);
  const learner = code && ctx.state.services.classroom.learnerWithCode(code);
  return learner ? { learner, code } : undefined;
}

/** Whom this device knows, in words for a page. */
export function presentOn(ctx: Caller): Record<"name" | "className" | "code", string> | undefined {
  const session = sessionOf(ctx);
  if (!session) return undefined;
  const { name, group } = session.learner;
  return { name, className: group.record.name, code: showCode(session.code) };
}

/** Why a device that was in a class no longer is. */
export function whySignedOut(ctx: Caller): string | undefined {
  const code = codeIn(ctx);
  if (!code || sessionOf(ctx)) return undefined;
  const { codeChanges } = ctx.state.services.classroom;
  if (codeChanges.wasReset(hashSecret(code))) {
    return "Your teacher has reset your private code, which signed this device out. Your work is kept: ask them for the new code.";
  }
  return codeChanges.wasRemoved(hashSecret(code))
    ? "This device was signed out because your teacher removed you from the class, or deleted the class."
    : "The server no longer knows this device, perhaps because it was restored from a backup made before you joined. Join again with the class code.";
}

/** Call it after reading the request's body, during which the learner may have been deleted. */
export function requireSession(ctx: Context): Session {
  const session = sessionOf(ctx);
  if (session) return session;
  const why = whySignedOut(ctx) ?? "You are not in a class on this device.";
  throw new Refusal(403, `${why} Open /join, and enter your code.`);
}

/** Adds a learner to the class that has this code. The same `ticket` again adds no second one. */
export async function join(ctx: Context, form: JoinForm): Promise<Response> {
  const { classroom } = ctx.state.services;
  const typed = readCode(form.code);
  if (typed.length === PRIVATE_CODE_LENGTH) {
    throw new Refusal(400, "That looks like a private code. Enter it under “Been here before?”.");
  }
  const find = classroom.classWithCode.bind(classroom);
  const group = classroom.guesses.classCode(addressOf(ctx), typed, find);
  if (!group) throw new Refusal(404, "No class has this code. Check it with your teacher.");

  // A short ticket could be guessed, and with it the private code that it leads to.
  const occasion = form.ticket.length < 32 ? undefined : `${typed} ${form.ticket} ${form.name}`;
  const code = classroom.codes.privateCode(occasion);
  const name = readName(form.name, LONGEST_LEARNER_NAME);
  const [namesake, session] = [group.learnerNamed(name), sessionOf(ctx)];
  if (namesake && namesake === session?.learner) return enter(ctx, session.code);
  const isRepeat = classroom.learnerWithCode(code) !== undefined;
  if (namesake && !isRepeat) throw new NameTaken(name);
  if (!group.record.open) throw new Refusal(403, "This class is not taking new learners.");
  if (session && !form.leave) throw new WouldSignOut();
  if (!isRepeat) classroom.addLearner(group, name, code);
  await classroom.flusher.flush();
  return enter(ctx, code);
}

export async function resume(ctx: Context, form: JoinForm): Promise<Response> {
  const { classroom } = ctx.state.services;
  const code = readCode(form.private);
  if (code.length === CLASS_CODE_LENGTH) {
    throw new Refusal(400, "That looks like a class code. A private code has twelve characters.");
  }
  const find = classroom.learnerWithCode.bind(classroom);
  if (!await classroom.guesses.privateCode(addressOf(ctx), code, find)) {
    const wasReset = classroom.codeChanges.wasReset(hashSecret(code));
    const cause = wasReset ? "This private code has been reset." : "Nobody has this private code.";
    throw new Refusal(404, `${cause} Your teacher can give you a new one.`);
  }
  if ((sessionOf(ctx)?.code ?? code) !== code && !form.leave) throw new WouldSignOut();
  return enter(ctx, code);
}

export function leave(ctx: Context): Response {
  return withCookie(ctx, ctx.redirect("/join", 303), { name: COOKIE, value: "", days: 0 });
}

function codeIn(ctx: Caller): string | undefined {
  const cookie = readCookie(ctx, COOKIE);
  return cookie && ctx.state.services.classroom.codes.unseal(cookie);
}

function enter(ctx: Context, code: string): Response {
  const value = ctx.state.services.classroom.codes.seal(code);
  return withCookie(ctx, ctx.redirect("/me", 303), { name: COOKIE, value, days: COOKIE_DAYS });
}

/** Where a request came from. A proxy's word is taken only if it was announced and runs here. */
function addressOf(ctx: Context): string {
  const peer = ctx.info.remoteAddr.hostname;
  const isProxy = ctx.state.services.settings.origin !== undefined &&
    /^(::ffff:)?127\.|^::1$/.test(peer);
  const forwarded = ctx.req.headers.get("x-forwarded-for")?.split(",").at(-1)?.trim();
  return networkOf(isProxy && forwarded ? forwarded : peer);
}
