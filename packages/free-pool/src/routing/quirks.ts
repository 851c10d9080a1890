// The rules about history that only some models have: known by family, or learned from a complaint.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { Refusal } from "@pi-thrift/quota/refusals/refusal";
import { knownQuirks } from "@pi-thrift/quota/services";

/** What any server may say. A service's own complaints are in its profile. */
const COMPLAINTS = {
  "needs-reasoning":
    /reasoning.content.{0,80}(passed back|is missing|required)|missing.{0,10}reasoning.content/i,
  "no-reasoning":
    /reasoning.(content|details).{0,80}(unsupported|not (supported|permitted|allowed))|extra.forbidden.{0,120}reasoning.(content|details)/i,
  "single-calls": /only supports? single tool.?calls?/i,
  "no-tools":
    /(not|that) support (tools?|function.call)|(tools?|tool.(calling|use)|function.calling)\W{0,2}(is |are )?not (supported|enabled)|requires --(enable-auto-tool-choice|jinja)/i,
  "no-images":
    /(not|that) support (image|vision)|images?( input)? (is |are )?not supported|not a multimodal model|unknown variant .image_url/i,
};

export type Quirk = keyof typeof COMPLAINTS | "mistral-history" | "signatures";

export function quirksOf(model: Model<Api>, learned: string[] = []): Set<Quirk> {
  return new Set([...knownQuirks(model), ...learned] as Quirk[]);
}

/** OpenRouter answers 404 for a model that cannot call tools, and llama.cpp 500 for an image. */
export function quirkIn({ kind, quirk, message = "", codes = "" }: Refusal): Quirk | undefined {
  if (kind !== "bad-request" && kind !== "model-gone" && kind !== "overloaded") return undefined;
  const said = Object.entries(COMPLAINTS).find(([, words]) => words.test(`${message} ${codes}`));
  return (quirk ?? said?.[0]) as Quirk | undefined;
}
