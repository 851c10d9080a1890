// The rules about history that only some models have: known by family, or learned from a complaint.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { Refusal } from "@pi-thrift/quota/refusals/refusal";

interface Signs {
  /** Matched against "api baseUrl id". Mistral's rules follow its models to other hosts. */
  family?: RegExp;
  complaint: RegExp;
}

const QUIRKS = {
  // A model that refuses one of Mistral's ids or its order of roles refuses both.
  "mistral-history": {
    family: /(mi[sx]|dev|code|magi|mini|pix)s?tral/i,
    complaint: /tool.?call.?id.{0,120}length of 9|role '?user'? after role '?tool/i,
  },
  signatures: {
    family: /(^google-(generative-ai|vertex) |generativelanguage\.).*gemini-(?![12]\D)/,
    complaint: /missing.{0,10}thought.?signature/i,
  },
  "needs-reasoning": {
    family: /api\.deepseek\.com|deepseek-v[4-9]/i,
    complaint:
      /reasoning.content.{0,80}(passed back|is missing|required)|missing.{0,10}reasoning.content/i,
  },
  "no-reasoning": {
    complaint:
      /reasoning.(content|details).{0,80}(unsupported|not (supported|permitted|allowed))|extra.forbidden.{0,120}reasoning.(content|details)/i,
  },
  "single-calls": { complaint: /only supports? single tool.?calls?/i },
  "no-tools": {
    complaint:
      /(not|that) support (tools?|function.call)|(tools?|tool.(calling|use)|function.calling)\W{0,2}(is |are )?not (supported|enabled)|requires --(enable-auto-tool-choice|jinja)/i,
  },
  "no-images": {
    complaint:
      /(not|that) support (image|vision)|images?( input)? (is |are )?not supported|not a multimodal model|unknown variant .image_url/i,
  },
} satisfies Record<string, Signs>;

export type Quirk = keyof typeof QUIRKS;

const ENTRIES = Object.entries(QUIRKS) as [Quirk, Signs][];

export function quirksOf(model: Model<Api>, learned: string[] = []): Set<Quirk> {
  const identity = `${model.api} ${model.baseUrl} ${model.id}`;
  const found = ENTRIES.filter(
    ([name, { family }]) => learned.includes(name) || family?.test(identity),
  );
  return new Set(found.map(([name]) => name));
}

/** OpenRouter answers 404 for a model that exists but cannot call tools. */
export function quirkIn({ kind, message = "", codes = "" }: Refusal): Quirk | undefined {
  if (kind !== "bad-request" && kind !== "model-gone") return undefined;
  return ENTRIES.find(([, { complaint }]) => complaint.test(`${message} ${codes}`))?.[0];
}
