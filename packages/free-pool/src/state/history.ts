// The last responses of pool members, kept for the user to read. Routing never looks at them.
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import { REFUSAL_KINDS } from "@pi-thrift/quota/refusals/kinds";
import * as v from "valibot";

export const HISTORY_FILE = "free-pool-history.json";
export const MAX_RESPONSES = 128;

const Entry = v.object({
  atMs: v.number(),
  pool: v.string(),
  model: v.string(),
  result: v.picklist(["answered", "cancelled", ...REFUSAL_KINDS]),
  status: v.optional(v.number()),
  durationMs: v.number(),
});
export type HistoryEntry = v.InferOutput<typeof Entry>;

const ResponseHistory = v.object({ responses: v.array(Entry) });
export type ResponseHistory = v.InferOutput<typeof ResponseHistory>;

export function historyFile(path: string): StateFile<ResponseHistory> {
  const initial = (): ResponseHistory => ({ responses: [] });
  return stateFile({ path, version: 1, schema: ResponseHistory, initial, fsync: false });
}

export function remember({ responses }: ResponseHistory, entry: HistoryEntry): void {
  responses.splice(0, responses.push(entry) - MAX_RESPONSES);
}
