// Asks, in the terminal and on the phone at once, whether a role may leave a plan that is spent.
import type { Phone } from "../phone/phone.ts";
import type { BuildDeps } from "./deps.ts";

const [MOVE, WAIT] = ["Continue", "Wait"];

/** Undefined if no answer came. */
export async function askToMove(
  { ctx, dialog }: BuildDeps,
  phone: Phone,
  question: string,
  given: AbortSignal,
): Promise<boolean | undefined> {
  const answered = new AbortController();
  const signal = AbortSignal.any([given, answered.signal]);
  const onPhone = async (): Promise<boolean | undefined> => {
    if (!phone.canApprove) return undefined;
    const buttons = { kind: "needed" as const, labels: [MOVE, WAIT] as const };
    const title = "The build's plan is spent";
    const tap = await phone.askApproval(title, question, crypto.randomUUID(), signal, buttons);
    return tap && tap === "approve";
  };
  const here = async (): Promise<boolean | undefined> => {
    if (!ctx.hasUI || signal.aborted) return undefined;
    const choice = await ctx.ui.select(question, [MOVE, WAIT], { signal });
    return signal.aborted ? undefined : choice === MOVE;
  };
  // A dialog may be queued behind another, so the first answer does not wait for the second.
  const asked = [onPhone(), dialog(here)];
  const first = asked.map(async (each) => (await each) ?? Promise.reject());
  return Promise.any(first)
    .catch(() => undefined)
    .finally(() => answered.abort());
}
