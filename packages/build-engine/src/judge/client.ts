// Puts questions to the judge: through outages, with repair, and smaller if they are too large.
import { hash } from "node:crypto";
import type { Api, Model } from "@mariozechner/pi-ai";
import { messageOf, modelName, UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { type MaskText, textMasker } from "@pi-thrift/secrets/session";
import type * as v from "valibot";
import type { Judged } from "../engine/events.ts";
import { ask } from "../models/ask.ts";
import type { RoleDeps } from "../models/deps.ts";
import { type Failure, smallerBudget } from "../models/failure.ts";
import { trackOutage } from "../models/outage.ts";
import { BadFormat, conform, jsonIn } from "../models/reply.ts";
import { budgetOf, modelFor, textOf, usedBy } from "../models/roles.ts";
import { JUDGE_PROMPT } from "./questions.ts";

const MAX_REPAIRS = 2;
/** Small models read a long diff badly, whatever their window. */
const MAX_BUDGET = 32_000;
const MIN_BUDGET = 2_000;
/** The rest is for the prompt, a repair, and services that count the reply against the limit. */
const QUESTION_SHARE = 0.75;

export interface JudgeClient {
  /** The room for one question. */
  tokens: number;
  /** `ask` masks secrets too, but text must be masked before it is cut into parts. */
  mask: MaskText;
  ask<Answer>(question: string, form: v.GenericSchema<unknown, Answer>): Promise<Answer>;
}

/** The judge gave no answer. Unlike other errors, this does not stop the build. */
export class JudgeFailed extends UserError {
  readonly failure: Failure | undefined;

  constructor(message: string, failure?: Failure) {
    super(message);
    this.failure = failure;
  }
}

export async function askJudge<Answer>(
  run: RoleDeps,
  questions: (client: JudgeClient) => Promise<Answer>,
): Promise<Judged<Answer>> {
  let model: Model<Api>;
  try {
    model = modelFor(run, "judge");
  } catch (error) {
    return { unjudged: messageOf(error) };
  }
  const mask = await textMasker(run.ctx, model);
  /** The requests that were too large, which a smaller budget may not have changed. */
  const refused = new Map<string, Failure>();
  let budget = Math.min(MAX_BUDGET, budgetOf(run, model));

  async function reply(content: string): Promise<string> {
    const maxTokens = Math.min(Math.floor(budget / 3), model.maxTokens || budget);
    const outage = trackOutage(run, model);
    const messages = [{ role: "user" as const, content, timestamp: Date.now() }];
    const context = { systemPrompt: JUDGE_PROMPT, messages };
    for (;;) {
      const options = { maxTokens, waitedMs: outage.waitedMs };
      const answer = refused.get(maxTokens + content) ?? (await ask(run, model, context, options));
      if (!("action" in answer)) {
        run.record(usedBy(answer));
        return textOf(answer);
      }
      if (answer.action === "shrink") refused.set(maxTokens + content, answer);
      if (answer.action === "shrink" || answer.action === "stop")
        throw new JudgeFailed(plainLine(`${modelName(model)}: ${answer.why}`, 300), answer);
      await outage.wait(answer);
    }
  }

  const askWithRepair: JudgeClient["ask"] = async (question, form) => {
    const key = hash("sha256", question, "base64url");
    const known = run.build.answers[key];
    if (known) return conform(form, JSON.parse(known));
    let problem = "";
    for (let repairs = 0; repairs <= MAX_REPAIRS; repairs++) {
      const repair =
        problem &&
        `\n\nYour last reply could not be used: ${problem}. Reply with the JSON object alone.`;
      const text = await reply(await mask(question + repair));
      try {
        const answer = conform(form, jsonIn(text));
        run.record({ type: "answered", question: key, answer: JSON.stringify(answer) });
        return answer;
      } catch (error) {
        if (!(error instanceof BadFormat)) throw error;
        problem = error.message;
      }
    }
    throw new JudgeFailed(`${modelName(model)} gave no usable answer: ${problem}.`);
  };

  for (;;) {
    try {
      const tokens = Math.floor(budget * QUESTION_SHARE);
      return await questions({ tokens, mask, ask: askWithRepair });
    } catch (error) {
      if (!(error instanceof JudgeFailed)) throw error;
      const { failure, message } = error;
      if (failure?.action !== "shrink" || budget <= MIN_BUDGET) return { unjudged: message };
      budget = Math.max(MIN_BUDGET, smallerBudget(budget, failure));
    }
  }
}
