// Runs a role in Pi's session, from a fresh context, until it reports.
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, Model } from "@mariozechner/pi-ai";
import { find } from "@pi-thrift/core/contracts";
import { messageOf, UserError } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { plainLine } from "@pi-thrift/extension-kit/text";
import { type Failure, failureOf } from "../models/failure.ts";
import { trackOutage } from "../models/outage.ts";
import { jsonIn } from "../models/reply.ts";
import { budgetOf, isPool, modelFor, textOf } from "../models/roles.ts";
import { sizeOf } from "../models/size.ts";
import { TURN_MESSAGE } from "../names.ts";
import { Paused, type Run } from "../run/run.ts";
import {
  type Assignment,
  type Conversation,
  createConversation,
  type Round,
} from "./conversation.ts";
import { borrow } from "./loan.ts";
import { Stuck } from "./patience.ts";
import { squeeze } from "./transcript.ts";

/** The rest of the budget is for Pi's prompt, the tools and the work itself. */
const BRIEF_SHARE = 0.3;
const TOOLS_TOKENS = 1_500;
const MIN_BUDGET = 4_000;

function isShaped({ pi }: Run, model: Model<Api>): boolean {
  const shaping = find(pi.events, "shaping");
  return shaping !== undefined && (isPool(model) || shaping.budget(model) !== undefined);
}

async function untilIdle({ ctx, signal }: Run): Promise<void> {
  // Yields at least once: a run that is asked for while the last one settles would be put off.
  do await sleep(ctx.isIdle() ? 0 : 50, undefined, { signal });
  while (!ctx.isIdle());
}

/** The model stopped with no report. Takes one from its text if that will do, and else nudges. */
function afterChat(
  talk: Conversation,
  { tool, acceptsText }: Assignment<object>,
  text: string,
): void {
  let words = `You have not finished: only a call to ${tool} ends your task. No one can answer questions, so decide for yourself and go on.`;
  if (acceptsText && text.includes("{")) {
    try {
      talk.validate(jsonIn(text));
      talk.accept();
      return;
    } catch (error) {
      words = `That cannot be used: ${messageOf(error)}`;
    }
  }
  talk.patience.nudged(plainLine(text, 200));
  talk.tell(words);
}

/** What went wrong with a round's last request, if anything. Throws if the user pressed Escape. */
function setbackOf(round: Round, shaped: boolean): { failure: Failure; why: string } | undefined {
  const { reply } = round;
  if (round.silent) return { failure: "down", why: "It stayed silent." };
  // Context shaping aborts a request that it cannot fit, just as Escape would.
  if (round.aborted && !round.halted && round.unsent && shaped)
    return { failure: "too-large", why: "It does not fit the model's budget." };
  if (round.aborted && !round.halted) throw new Paused();
  return reply?.stopReason === "error"
    ? { failure: failureOf(reply), why: reply.errorMessage ?? "" }
    : undefined;
}

export async function converse<Report extends object>(
  run: Run,
  assignment: Assignment<Report>,
): Promise<void> {
  const { pi, ctx, stage, signal } = run;
  const { role, title } = assignment;
  const model = modelFor(run, role);
  await untilIdle(run);
  await borrow(pi, ctx, model, (own) => [...assignment.tools(own), assignment.tool]);
  let budget = budgetOf(run, model);
  let brief = assignment.brief(budget * BRIEF_SHARE);
  const talk = createConversation(run, assignment, {
    brief: () => brief,
    fit: (messages) =>
      isShaped(run, model)
        ? messages
        : squeeze(messages, budget - sizeOf(ctx.getSystemPrompt()) - TOOLS_TOKENS),
    silenceMs: isPool(model) ? undefined : run.config.silenceSeconds * 1000,
  });
  const outage = trackOutage(run, model);
  stage.current = talk;
  try {
    for (let first = true; !talk.reported; first = false) {
      const spent = talk.patience.spent();
      if (spent) throw new Stuck(`The ${role} ${spent}`.replace(/[.!?]?$/, "."));
      await untilIdle(run);
      const details = { version: 1, starts: first ? talk.id : undefined };
      const message = { customType: TURN_MESSAGE, content: title, display: first, details };
      const requests = run.build.usage;
      const round = await talk.round(() => pi.sendMessage(message, { triggerTurn: true }));
      if (round.error) throw round.error;
      if (talk.reported) return;
      signal.throwIfAborted();
      if (run.build.usage !== requests) outage.end();
      const setback = setbackOf(round, !isPool(model) && isShaped(run, model));
      if (!setback) {
        if (!round.halted) afterChat(talk, assignment, round.reply ? textOf(round.reply) : "");
      } else if (setback.failure === "down" || setback.failure === "interrupted") {
        await outage.wait(setback.failure, setback.why);
      } else if (setback.failure === "too-large" && budget > MIN_BUDGET) {
        budget = Math.max(MIN_BUDGET, Math.min(budget, 128_000) / 2);
        brief = assignment.brief(budget * BRIEF_SHARE);
      } else {
        throw new UserError(
          `The ${role}, ${modelName(model)}, cannot take the request: ${plainLine(setback.why, 400)}`,
        );
      }
    }
  } finally {
    stage.current = undefined;
  }
}
