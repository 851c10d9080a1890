// What the waterfall knows about a session, with no credential in it. The notice, the footer, the
// screen, the session's entry and other extensions all get this one shape. Times are epoch ms.
import * as v from "valibot";

const Scope = v.picklist(["shared", "model", "variant"]);

const Gauge = v.object({
  label: v.string(),
  scope: Scope,
  /** Percent. Absent where the service gave no usable figure. */
  used: v.optional(v.number()),
  resetAt: v.optional(v.number()),
});
export type Gauge = v.InferOutput<typeof Gauge>;

const RungReport = v.object({
  /** The rung's id. */
  provider: v.string(),
  model: v.string(),
  state: v.picklist(["available", "exhausted", "disabled", "unknown"]),
  reason: v.optional(v.string()),
  /** The latest reset among the spent windows. */
  resetAt: v.optional(v.number()),
  blockingQuota: v.optional(v.object({ scope: Scope, label: v.string() })),
  tightest: v.optional(v.object({ label: v.string(), used: v.number() })),
  windows: v.optional(v.array(Gauge)),
  readAt: v.optional(v.number()),
});
export type RungReport = v.InferOutput<typeof RungReport>;

export const Snapshot = v.object({
  version: v.literal(1),
  observedAt: v.number(),
  /** "none": no rung qualified. "aside": the choice was not the waterfall's to make; see `note`. */
  status: v.picklist(["reading", "chosen", "none", "aside"]),
  note: v.optional(v.string()),
  /** When the waterfall last moved the conversation, if it has. */
  movedAt: v.optional(v.number()),
  threshold: v.optional(v.number()),
  physical: v.optional(
    v.object({
      provider: v.string(),
      id: v.string(),
      thinkingLevel: v.string(),
      quotaVariant: v.optional(v.string()),
    }),
  ),
  skipped: v.array(v.object({ provider: v.string(), reason: v.string() })),
  order: v.optional(v.array(v.object({ provider: v.string(), model: v.string() }))),
  rungs: v.optional(v.array(RungReport)),
  rungsObservedAt: v.optional(v.number()),
});
export type Snapshot = v.InferOutput<typeof Snapshot>;
