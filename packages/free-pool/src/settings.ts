import { MODEL_NAME } from "@pi-thrift/core";
import * as v from "valibot";

export const SETTINGS_FILE = "free-pool.json";

const Name = v.pipe(v.string(), v.regex(MODEL_NAME, 'expected a model as "provider/id"'));

const Member = v.union([
  v.pipe(
    Name,
    v.transform((model) => ({ model })),
  ),
  v.strictObject({ model: Name }),
]);

const Pool = v.strictObject({
  enabled: v.optional(v.boolean(), false),
  members: v.optional(v.array(Member), []),
});
export type Pool = v.InferOutput<typeof Pool>;

export const PoolSettings = v.strictObject({ pools: v.optional(v.record(v.string(), Pool), {}) });
