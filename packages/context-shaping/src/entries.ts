// What context shaping keeps in the session file. The model never sees these entries.
import type { SessionEntry } from "@mariozechner/pi-coding-agent";
import * as v from "valibot";
import { FOLD_ENTRY, REQUEST_ENTRY } from "./names.ts";

const Tokens = v.pipe(v.number(), v.finite(), v.minValue(0));

const RequestRecord = v.object({
  version: v.literal(1),
  model: v.string(),
  /** Unset for the conversation's own requests. */
  purpose: v.optional(v.picklist(["summary", "direct"])),
  budgetTokens: Tokens,
  estimateTokens: Tokens,
  /** Unset when the service refused the request or reported no usage. */
  realTokens: v.optional(Tokens),
  /** Estimated tokens sent, by kind of message. */
  fill: v.record(v.string(), Tokens),
  /** Estimated tokens taken out, by layer. Empty when nothing was cut. */
  cuts: v.record(v.string(), Tokens),
  /** For each read that was clipped, by its id: how many of its lines were sent. */
  clipped: v.optional(v.record(v.string(), Tokens)),
  pinned: v.optional(v.array(v.string())),
});
export type RequestRecord = v.InferOutput<typeof RequestRecord>;

const Fold = v.object({
  version: v.literal(1),
  model: v.string(),
  /** The conversation's first reply. Another extension may show the model a shorter history. */
  opening: v.string(),
  /** The last turn that it covers. */
  through: v.string(),
  summary: v.string(),
});
export type Fold = v.InferOutput<typeof Fold>;

/** Entries from a newer version are passed over. */
function recordsIn<Value>(
  entries: SessionEntry[],
  type: string,
  schema: v.GenericSchema<unknown, Value>,
): Value[] {
  return entries.flatMap((entry) => {
    if (entry.type !== "custom" || entry.customType !== type) return [];
    const parsed = v.safeParse(schema, entry.data);
    return parsed.success ? [parsed.output] : [];
  });
}

export function requestsIn(entries: SessionEntry[]): RequestRecord[] {
  return recordsIn(entries, REQUEST_ENTRY, RequestRecord);
}

export function foldsIn(entries: SessionEntry[]): Fold[] {
  return recordsIn(entries, FOLD_ENTRY, Fold);
}
