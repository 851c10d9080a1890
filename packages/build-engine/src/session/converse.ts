// Runs a role in Pi's session, from a fresh context, until it reports.
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, Model } from "@mariozechner/pi-ai";
import { find, messageOf, modelName, plainLine, UserError } from "@pi-thrift/core";
import { failureOf } from "../models/failure.ts";
import { trackOutage } from "../models/outage.ts";
import { jsonIn } from "../models/reply.ts";
import { budgetOf, isPool, modelFor, textOf } from "../models/roles.ts";
import { sizeOf } from "../models/size.ts";
import { TURN_MESSAGE } from "../names.ts";
import { Paused, type Run } from "../run/run.ts";
import { type Assignment, type Conversation, createConversation } from "./conversation.ts";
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
      const { reply } = round;
      if (round.error) throw round.error;
      if (talk.reported) return;
      signal.throwIfAborted();
      if (run.build.usage !== requests) outage.end();
      if (round.aborted && !round.halted) throw new Paused();
      if (round.silent) await outage.wait("down", "It stayed silent.");
      else if (reply?.stopReason === "error") {
        const failure = failureOf(reply);
        if (failure === "too-large" && budget > MIN_BUDGET) {
          budget = Math.max(MIN_BUDGET, Math.min(budget, 128_000) / 2);
          brief = assignment.brief(budget * BRIEF_SHARE);
        } else if (failure === "too-large" || failure === "invalid") {
          throw new UserError(
            `The ${role}, ${modelName(model)}, refused the request: ${plainLine(reply.errorMessage ?? "", 400)}`,
          );
        } else await outage.wait(failure, reply.errorMessage ?? "");
      } else if (!round.halted) afterChat(talk, assignment, reply ? textOf(reply) : "");
    }
  } finally {
    stage.current = undefined;
  }
}
