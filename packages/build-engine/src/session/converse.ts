// Runs a role in Pi's session, from a fresh context, until it reports.
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, Model } from "@mariozechner/pi-ai";
import { find } from "@pi-thrift/core/contracts";
import { messageOf, UserError } from "@pi-thrift/core/errors";
import { isPool, modelName } from "@pi-thrift/core/models";
import { plainLine } from "@pi-thrift/extension-kit/text";
import { ask } from "../models/ask.ts";
import { type Failure, smallerBudget } from "../models/failure.ts";
import { trackOutage } from "../models/outage.ts";
import { jsonIn } from "../models/reply.ts";
import { budgetOf, modelFor, textOf } from "../models/roles.ts";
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
import { type Aside, compose, type Message, squeeze } from "./transcript.ts";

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
function failureIn(round: Round, shaped: boolean): Failure | undefined {
  if (!round.aborted || round.halted) return round.failure;
  // Context shaping aborts a request that it cannot fit, just as Escape would.
  if (round.unsent && shaped)
    return { action: "shrink", why: "It does not fit the model's budget." };
  throw new Paused();
}

/**
 * Pi's session drops the code, or all, of an error inside a 200, and it then reads as an outage.
 * So when one comes twice, the request is sent once more outside the session, where its body shows.
 */
function isBodyHidden({ response, reply }: Round, { refusal }: Failure): boolean {
  return (
    response?.status === 200 &&
    reply?.content.length === 0 &&
    refusal !== undefined &&
    !refusal.retryAfterMs
  );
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
  let history: [Message[], Aside[]] = [[], []];
  let brief = assignment.brief(budget * BRIEF_SHARE);
  function request(): Message[] {
    const messages = compose(brief, ...history);
    if (isShaped(run, model)) return messages;
    return squeeze(messages, budget - sizeOf(ctx.getSystemPrompt()) - TOOLS_TOKENS);
  }
  /** False if the request cannot be made any smaller. Shaping learns from a refusal by itself. */
  function shrink(failure: Failure): boolean {
    const length = (): number => JSON.stringify(request()).length;
    for (const refused = length(); budget > MIN_BUDGET; ) {
      budget = Math.max(MIN_BUDGET, smallerBudget(budget, failure));
      brief = assignment.brief(budget * BRIEF_SHARE);
      if (isShaped(run, model) || length() < refused) return true;
    }
    return false;
  }
  const outage = trackOutage(run, model);
  const talk = createConversation(run, assignment, {
    request(...latest) {
      history = latest;
      return request();
    },
    pooled: isPool(model),
    outage,
  });
  stage.current = talk;
  try {
    for (let first = true; !talk.reported; first = false) {
      const spent = talk.patience.spent();
      if (spent) throw new Stuck(`The ${role} ${spent}`.replace(/[.!?]?$/, "."));
      await untilIdle(run);
      const details = { version: 1, starts: first ? talk.id : undefined };
      const message = { customType: TURN_MESSAGE, content: title, display: first, details };
      const round = await talk.round(() => pi.sendMessage(message, { triggerTurn: true }));
      if (round.error) throw round.error;
      if (talk.reported) return;
      signal.throwIfAborted();
      let failure = failureIn(round, !isPool(model) && isShaped(run, model));
      if (failure?.action === "wait" && outage.failures === 1 && isBodyHidden(round, failure)) {
        const again = await ask(run, model, { messages: [] }, { onPayload: () => round.payload });
        if ("action" in again) failure = again;
      }
      if (!failure) {
        if (!round.halted) afterChat(talk, assignment, round.reply ? textOf(round.reply) : "");
      } else if (failure.action === "wait" || failure.action === "retry") {
        await outage.wait(failure);
      } else if (failure.action === "stop" || !shrink(failure)) {
        throw new UserError(
          `The ${role}, ${modelName(model)}, cannot take the request: ${plainLine(failure.why, 400)}`,
        );
      }
    }
  } finally {
    stage.current = undefined;
  }
}
