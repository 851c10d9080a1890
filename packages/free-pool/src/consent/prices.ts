// Prices, amounts and the `billing` line, as errors, reports and screens give them.
import type { Api, Model } from "@mariozechner/pi-ai";
import { type Consent, isPriced, priceVaries } from "./rules.ts";

/** "$20", "$0.15", "$0.075", "$0.00042": cents at least, and two figures of a smaller amount. */
export function formatUsd(usd: number): string {
  const digits = { maximumFractionDigits: 2, maximumSignificantDigits: 2 };
  const rounded = usd.toLocaleString("en-US", { ...digits, roundingPriority: "morePrecision" });
  return `$${rounded.replace(/\.\d$/, "$&0")}`;
}

export function describePrice(model: Model<Api>, unit = "per million tokens"): string {
  if (priceVaries(model)) return "price varies";
  if (!isPriced(model)) return "price unknown";
  const { input, output, tiers = [] } = model.cost;
  const from = tiers.length > 0 ? "from " : "";
  return `${from}${formatUsd(input)} in, ${formatUsd(output)} out ${unit}`;
}

/** `unknown` counts the requests that may have been billed, with no cost reported. */
export function describeSpent(usd: number, unknown: number): string {
  if (unknown === 0) return formatUsd(usd);
  return usd > 0 ? `at least ${formatUsd(usd)}` : "an unknown amount";
}

/** The whole line, with the answers that are there already, since a key may not appear twice. */
export function billingAdvice(providers: string[], { billing, path }: Consent): string | undefined {
  if (providers.length === 0) return undefined;
  const answers = { ...billing, ...Object.fromEntries(providers.map((each) => [each, "allowed"])) };
  const pairs = Object.entries(answers).map(([key, value]) => `${JSON.stringify(key)}: "${value}"`);
  return `To allow charges, set "billing": { ${pairs.join(", ")} } in ${path}. For a key that cannot be billed, write "none" in place of "allowed".`;
}
