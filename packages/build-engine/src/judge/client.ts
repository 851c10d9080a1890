// Puts one review's questions to the judge: with repair, smaller if they are too large, and capped.
import { hash } from "node:crypto";
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import type { MaskText } from "@pi-thrift/secrets/session";
import * as v from "valibot";
import type { Judged } from "../engine/events.ts";
import { type Failure, smallerBudget } from "../models/failure.ts";
import { BadFormat, conform, jsonIn } from "../models/reply.ts";

/** For one review, with its repairs and the files that the judge asks for. */
export const MAX_REQUESTS = 24;
const MAX_REPAIRS = 2;
/** Small models read a long diff badly, whatever their window. */
const MAX_BUDGET = 32_000;
const MIN_BUDGET = 2_000;
/** The rest is for the prompt, a repair, and services that count the reply against the limit. */
const QUESTION_SHARE = 0.75;

const Remembered = v.looseObject({ answeredBy: v.optional(v.string()) });

export interface Judge {
  name: string;
  budgetTokens: number;
  mask: MaskText;
  /** One request. A failure is one that waiting would not mend. */
  send(content: string, replyTokens: number): Promise<{ text: string; model: string } | Failure>;
  /** What `onAnswer` was given before, so that a review in many parts resumes where it was. */
  answers: Record<string, string>;
  onAnswer(question: string, answer: string): void;
}

export interface JudgeClient {
  /** The room for one question. */
  tokens: number;
  /** `ask` masks secrets too, but text must be masked before it is cut. */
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

/** `models` are the ones that answered. */
export async function askJudge<Answer extends object>(
  judged: Judged<Judge>,
  questions: (client: JudgeClient) => Promise<Answer>,
): Promise<Judged<Answer & { models: string[] }>> {
  if ("unjudged" in judged) return judged;
  const judge = judged;
  const models = new Set<string>();
  /** The requests that were too large, which a smaller budget may not have changed. */
  const refused = new Map<string, Failure>();
  let budget = Math.min(MAX_BUDGET, judge.budgetTokens);
  let requests = 0;

  async function reply(content: string): Promise<{ text: string; model: string }> {
    if (++requests > MAX_REQUESTS)
      throw new JudgeFailed(`Judging went past its limit of ${MAX_REQUESTS} requests.`);
    const replyTokens = Math.floor(budget / 3);
    const answer = refused.get(replyTokens + content) ?? (await judge.send(content, replyTokens));
    if (!("action" in answer)) return answer;
    refused.set(replyTokens + content, answer);
    throw new JudgeFailed(plainLine(`${judge.name}: ${answer.why}`, 300), answer);
  }

  const ask: JudgeClient["ask"] = async (question, form) => {
    const key = hash("sha256", question, "base64url");
    const known = judge.answers[key];
    if (known) {
      const { answeredBy, ...answer } = conform(Remembered, JSON.parse(known));
      if (answeredBy) models.add(answeredBy);
      return conform(form, answer);
    }
    let problem = "";
    for (let repairs = 0; repairs <= MAX_REPAIRS; repairs++) {
      const repair =
        problem &&
        `\n\nYour last reply could not be used: ${problem}. Reply with the JSON object alone.`;
      const { text, model } = await reply(await judge.mask(question + repair));
      try {
        const json = jsonIn(text, form);
        const answer = conform(form, json);
        judge.onAnswer(key, JSON.stringify({ ...Object(json), answeredBy: model }));
        models.add(model);
        return answer;
      } catch (error) {
        if (!(error instanceof BadFormat)) throw error;
        problem = plainLine(error.message, 300);
      }
    }
    throw new JudgeFailed(`${judge.name} gave no usable answer: ${problem}.`);
  };

  for (;;) {
    try {
      const tokens = Math.floor(budget * QUESTION_SHARE);
      return { ...(await questions({ tokens, mask: judge.mask, ask })), models: [...models] };
    } catch (error) {
      if (!(error instanceof JudgeFailed)) throw error;
      const { failure, message } = error;
      if (failure?.action !== "shrink" || budget <= MIN_BUDGET) return { unjudged: message };
      budget = Math.max(MIN_BUDGET, smallerBudget(budget, failure));
    }
  }
}
