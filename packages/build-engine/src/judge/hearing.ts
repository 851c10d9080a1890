// Puts questions to the judge: through outages, with repair, and smaller if they are too large.
import { hash } from "node:crypto";
import type { Api, Model } from "@mariozechner/pi-ai";
import { messageOf, UserError } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { plainLine } from "@pi-thrift/extension-kit/text";
import { type MaskText, textMasker } from "@pi-thrift/secrets/session";
import type * as v from "valibot";
import type { Judged } from "../engine/events.ts";
import { ask } from "../models/ask.ts";
import { failureOf } from "../models/failure.ts";
import { trackOutage } from "../models/outage.ts";
import { BadFormat, conform, jsonIn } from "../models/reply.ts";
import { budgetOf, modelFor, textOf, usedBy } from "../models/roles.ts";
import type { Run } from "../run/run.ts";
import { JUDGE_PROMPT } from "./questions.ts";

const MAX_REPAIRS = 2;
/** Small models read a long diff badly, whatever their window. */
const MAX_BUDGET = 32_000;
const MIN_BUDGET = 2_000;
/** The rest is for the prompt, a repair, and services that count the reply against the limit. */
const QUESTION_SHARE = 0.75;

export interface Hearing {
  /** The room for one question. */
  tokens: number;
  /** `ask` masks secrets too, but text must be masked before it is cut into parts. */
  mask: MaskText;
  ask<Answer>(question: string, form: v.GenericSchema<unknown, Answer>): Promise<Answer>;
}

class TooLarge extends UserError {}
/** The judge cannot be heard. Unlike other errors, this does not stop the build. */
export class NoJudge extends UserError {}

async function reply(
  run: Run,
  model: Model<Api>,
  content: string,
  budget: number,
): Promise<string> {
  const outage = trackOutage(run, model);
  const messages = [{ role: "user" as const, content, timestamp: Date.now() }];
  for (;;) {
    const answer = await ask(
      run,
      model,
      { systemPrompt: JUDGE_PROMPT, messages },
      Math.floor(budget / 3),
    );
    if (answer === "silent") {
      await outage.wait("down", "It stayed silent.");
      continue;
    }
    if (answer.stopReason !== "error" && answer.stopReason !== "aborted") {
      run.record(usedBy(answer));
      return textOf(answer);
    }
    const why = plainLine(`${modelName(model)}: ${answer.errorMessage}`, 300);
    const failure = failureOf(answer);
    if (failure === "too-large") throw new TooLarge(why);
    if (failure === "invalid") throw new NoJudge(why);
    await outage.wait(failure, answer.errorMessage ?? "");
  }
}

function hearing(run: Run, model: Model<Api>, budget: number, mask: MaskText): Hearing {
  return {
    mask,
    tokens: Math.floor(budget * QUESTION_SHARE),
    async ask(question, form) {
      const key = hash("sha256", question, "base64url");
      const known = run.build.answers[key];
      if (known) return conform(form, JSON.parse(known));
      let problem = "";
      for (let repairs = 0; repairs <= MAX_REPAIRS; repairs++) {
        const repair =
          problem &&
          `\n\nYour last reply could not be used: ${problem}. Reply with the JSON object alone.`;
        const text = await reply(run, model, await mask(question + repair), budget);
        try {
          const answer = conform(form, jsonIn(text));
          run.record({ type: "answered", question: key, answer: JSON.stringify(answer) });
          return answer;
        } catch (error) {
          if (!(error instanceof BadFormat)) throw error;
          problem = error.message;
        }
      }
      throw new NoJudge(`${modelName(model)} gave no usable answer: ${problem}.`);
    },
  };
}

export async function hear<Answer>(
  run: Run,
  questions: (hearing: Hearing) => Promise<Answer>,
): Promise<Judged<Answer>> {
  let model: Model<Api>;
  try {
    model = modelFor(run, "judge");
  } catch (error) {
    return { unjudged: messageOf(error) };
  }
  const mask = await textMasker(run.ctx, model);
  for (let budget = Math.min(MAX_BUDGET, budgetOf(run, model)); ; budget /= 2) {
    try {
      return await questions(hearing(run, model, budget, mask));
    } catch (error) {
      if (error instanceof TooLarge && budget / 2 >= MIN_BUDGET) continue;
      if (error instanceof TooLarge || error instanceof NoJudge) return { unjudged: error.message };
      throw error;
    }
  }
}
