// Asks the user whether a provider's key can be billed, and saves the answer.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { MINUTE_MS, messageOf, modelName } from "@pi-thrift/core";
import { type Item, pick } from "@pi-thrift/extension-kit/menu";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { Policy } from "@pi-thrift/extension-kit/policy";
import { editSettings } from "@pi-thrift/extension-kit/settings";
import { describePrice } from "./prices.ts";
import type { Consent } from "./rules.ts";

/** A question that nobody answers for this long had nobody there to ask. */
export const QUESTION_MS = 2 * MINUTE_MS;

/** The question can open under the user's hands, so the first choice is the one that costs nothing. */
const CHOICES: Item<Policy["billing"][string] | undefined>[] = [
  { label: "Not now", detail: "skip it in this session", value: undefined },
  { label: "It cannot be billed", detail: "use it like a free member", value: "none" },
  {
    label: "Allow charges",
    detail: "only when the wait for the others runs out",
    value: "allowed",
  },
];

export interface BillingQuestion {
  /** False once the user has left the question about this provider unanswered. */
  isOpen(provider: string): boolean;
  /** A saved answer is put in `consent` too. */
  ask(ctx: ExtensionContext, model: Model<Api>, consent: Consent, end: AbortSignal): Promise<void>;
}

export function createBillingQuestion(): BillingQuestion {
  const declined = new Set<string>();
  return {
    isOpen: (provider) => !declined.has(provider),
    async ask(ctx, model, consent, end) {
      const { provider } = model;
      const chosen = await pick(ctx, {
        title: `Can your ${provider} key be billed?`,
        note: `${modelName(model)}: ${describePrice(model)}. Your answer is saved, and holds for every ${provider} model in every pool.`,
        items: CHOICES,
        escape: "not now",
        wraps: false,
        signal: AbortSignal.any([end, AbortSignal.timeout(QUESTION_MS)]),
      });
      const value = chosen?.value;
      if (!value) return void declined.add(provider);
      try {
        await editSettings(consent.path, Policy, () => [{ path: ["billing", provider], value }]);
      } catch (error) {
        declined.add(provider);
        return warn(
          ctx,
          `The answer was not saved, so ${provider} is skipped. ${messageOf(error)}`,
        );
      }
      consent.billing = { ...consent.billing, [provider]: value };
      say(ctx, `Saved "${provider}": "${value}" under "billing" in ${consent.path}.`);
    },
  };
}
