// The session's record of a model that the waterfall put it on. Any later choice of a model ends it.
import type { ExtensionAPI, SessionEntry } from "@mariozechner/pi-coding-agent";
import * as v from "valibot";
import { RUNG_IDS } from "../plans.ts";

const PLACEMENT_ENTRY = "pi-thrift.model-waterfall-placement";

const Placement = v.object({
  version: v.literal(1),
  /** "provider/id". */
  model: v.string(),
  /** Whether another model had begun the conversation. */
  moved: v.boolean(),
  /** The better rungs that were spent. */
  passed: v.array(v.object({ rung: v.picklist(RUNG_IDS), untilMs: v.number() })),
  /** The model that was in use on each rung that the conversation has left. */
  left: v.record(v.string(), v.string()),
});
export type Placement = Omit<v.InferOutput<typeof Placement>, "version">;

export function recordPlacement(pi: ExtensionAPI, placement: Placement): void {
  pi.appendEntry(PLACEMENT_ENTRY, { ...placement, version: 1 });
}

/** `model` is the one in use, as "provider/id". */
export function placementIn(branch: SessionEntry[], model: string): Placement | undefined {
  const last = branch.findLast(
    (entry) =>
      entry.type === "model_change" ||
      (entry.type === "custom" && entry.customType === PLACEMENT_ENTRY),
  );
  const data = last?.type === "custom" ? last.data : undefined;
  return v.is(Placement, data) && data.model === model ? data : undefined;
}
