// Runs a role in Pi's session, from a fresh context, until it reports.
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, Model } from "@mariozechner/pi-ai";
import { find, isPool, messageOf, modelName, UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { Paused, Stuck } from "../errors.ts";
import { ask } from "../models/ask.ts";
import type { RoleDeps } from "../models/deps.ts";
import { type Failure, smallerBudget } from "../models/failure.ts";
import { trackOutage } from "../models/outage.ts";
import { jsonIn } from "../models/reply.ts";
import { budgetOf, modelFor, textOf } from "../models/roles.ts";
import { ROLE_MESSAGE } from "../names.ts";
import {
  type Conversation,
  createConversation,
  type RoleTask,
  type Round,
} from "./conversation.ts";
import type { EventRouter } from "./events.ts";
import { borrow } from "./loan.ts";
import { compose, cutToFit, type Interjection, type Message } from "./transcript.ts";

/** The rest of the budget is for Pi's prompt, the tools and the work itself. */
const BRIEF_SHARE = 0.3;
const TOOLS_TOKENS = 1_500;
const MIN_BUDGET = 4_000;

function isShaped({ pi }: RoleDeps, model: Model<Api>): boolean {
  const shaping = find(pi.events, "shaping");
  return shaping !== undefined && (isPool(model) || shaping.budget(model) !== undefined);
}

async function untilIdle({ ctx, signal }: RoleDeps): Promise<void> {
  // Yields at least once: a run that is asked for while the last one settles would be put off.
  do await sleep(ctx.isIdle() ? 0 : 50, undefined, { signal });
  while (!ctx.isIdle());
}

/** The model stopped with no report. Takes one from its text if that will do, and else nudges. */
function afterChat(
  conversation: Conversation,
  { tool, acceptsText }: RoleTask<object>,
  text: string,
): void {
  let words = `You have not finished: only a call to ${tool} ends your task. No one can answer questions, so decide for yourself and go on.`;
  if (acceptsText && text.includes("{")) {
    try {
      conversation.validate(jsonIn(text));
      conversation.accept();
      return;
    } catch (error) {
      words = `That cannot be used: ${messageOf(error)}`;
    }
  }
  conversation.limits.nudged(plainLine(text, 200));
  conversation.tell(words);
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

export async function runRole<Report extends object>(
  run: RoleDeps & { router: EventRouter },
  task: RoleTask<Report>,
): Promise<void> {
  const { pi, ctx, router, signal } = run;
  const { role, title } = task;
  const model = modelFor(run, role);
  await untilIdle(run);
  await borrow(pi, ctx, model, (own) => [...task.tools(own), task.tool]);
  let budget = budgetOf(run, model);
  let history: [Message[], Interjection[]] = [[], []];
  let brief = task.brief(budget * BRIEF_SHARE);
  function request(): Message[] {
    const messages = compose(brief, ...history);
    if (isShaped(run, model)) return messages;
    return cutToFit(messages, budget - cautiousTokens(ctx.getSystemPrompt()) - TOOLS_TOKENS);
  }
  /** False if the request cannot be made any smaller. Shaping learns from a refusal by itself. */
  function shrink(failure: Failure): boolean {
    const length = (): number => JSON.stringify(request()).length;
    for (const refused = length(); budget > MIN_BUDGET; ) {
      budget = Math.max(MIN_BUDGET, smallerBudget(budget, failure));
      brief = task.brief(budget * BRIEF_SHARE);
      if (isShaped(run, model) || length() < refused) return true;
    }
    return false;
  }
  const outage = trackOutage(run, model);
  const conversation = createConversation(run, task, {
    request(...latest) {
      history = latest;
      return request();
    },
    pooled: isPool(model),
    outage,
  });
  router.current = conversation;
  try {
    for (let first = true; !conversation.reported; first = false) {
      const spent = conversation.limits.spent();
      if (spent) throw new Stuck(`The ${role} ${spent}`.replace(/[.!?]?$/, "."));
      await untilIdle(run);
      const details = { version: 1, starts: first ? conversation.id : undefined };
      const message = { customType: ROLE_MESSAGE, content: title, display: first, details };
      const round = await conversation.round(() => pi.sendMessage(message, { triggerTurn: true }));
      if (round.error) throw round.error;
      if (conversation.reported) return;
      signal.throwIfAborted();
      let failure = failureIn(round, !isPool(model) && isShaped(run, model));
      if (failure?.action === "wait" && outage.failures === 1 && isBodyHidden(round, failure)) {
        const again = await ask(run, model, { messages: [] }, { onPayload: () => round.payload });
        if ("action" in again) failure = again;
      }
      if (!failure) {
        if (!round.halted) afterChat(conversation, task, round.reply ? textOf(round.reply) : "");
      } else if (failure.action === "wait" || failure.action === "retry") {
        await outage.wait(failure);
      } else if (failure.action === "stop" || !shrink(failure)) {
        throw new UserError(
          `The ${role}, ${modelName(model)}, cannot take the request: ${plainLine(failure.why, 400)}`,
        );
      }
    }
  } finally {
    router.current = undefined;
  }
}
