// Finds the judge's model, and sends it requests through outages.
import type { Api, Model } from "@mariozechner/pi-ai";
import { messageOf, modelName } from "@pi-thrift/core";
import { inputTokensOf } from "@pi-thrift/quota/size/estimate";
import { textMasker } from "@pi-thrift/secrets/session";
import type { Judged } from "../engine/events.ts";
import { ask } from "../models/ask.ts";
import type { ModelDeps, RoleEvent } from "../models/deps.ts";
import { trackRetries } from "../models/retries.ts";
import { budgetOf, textOf } from "../models/roles.ts";
import { followRole, type RoleModel } from "../models/waterfall.ts";
import type { Judge } from "./client.ts";
import { JUDGE_PROMPT } from "./questions.ts";

export interface JudgeOptions extends Pick<Judge, "answers" | "onAnswer"> {
  /** The models that built the work. A pool tries them last. */
  avoid?: string[];
  onEvent(event: RoleEvent): void;
}

export async function connectJudge(
  deps: ModelDeps,
  { avoid, onEvent, answers, onAnswer }: JudgeOptions,
): Promise<Judged<Judge>> {
  let model: Model<Api>;
  let role: RoleModel;
  try {
    role = followRole(deps, "judge", onEvent);
    model = await role.next();
  } catch (error) {
    deps.signal.throwIfAborted();
    return { unjudged: messageOf(error) };
  }
  return {
    name: modelName(model),
    budgetTokens: budgetOf(deps, model),
    mask: await textMasker(deps.ctx, model),
    answers,
    onAnswer,
    async send(content, replyTokens) {
      let retries = trackRetries(deps, model, onEvent);
      const messages = [{ role: "user" as const, content, timestamp: Date.now() }];
      const context = { systemPrompt: JUDGE_PROMPT, messages };
      for (;;) {
        const reply = await ask(deps, model, context, {
          maxTokens: Math.min(replyTokens, model.maxTokens || replyTokens),
          waitedMs: retries.waitedMs,
          poolRequest: { role: "judge", avoid },
        });
        if (!("action" in reply)) {
          role.answered();
          const { provider, usage } = reply;
          const name = modelName({ provider, id: reply.model });
          onEvent({ type: "used", model: name, input: inputTokensOf(usage), output: usage.output });
          return { text: textOf(reply), model: name };
        }
        if (role.isSpent(reply)) {
          model = await role.next();
          retries = trackRetries(deps, model, onEvent);
          continue;
        }
        if (reply.action === "shrink" || reply.action === "stop") return reply;
        await retries.wait(reply);
      }
    },
  };
}
