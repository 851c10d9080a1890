// The keys that nothing more is sent with, shared by every Pi that uses the same agent directory.
import { hash } from "node:crypto";
import { statePath } from "@pi-thrift/extension-kit/host";
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";

const STOPS_FILE = "catalog-stops.json";

const Stop = v.object({
  service: v.string(),
  /** Enough to know the key again, and of no use for finding it. */
  fingerprint: v.string(),
  cause: v.picklist(["paid-plan", "refused"]),
  atMs: v.number(),
});
export type Stop = v.InferOutput<typeof Stop>;

export function fingerprintOf(key: string): string {
  return hash("sha256", `pi-thrift ${key}`).slice(0, 12);
}

export function stopsFile(): StateFile<{ stops: Stop[] }> {
  const schema = v.object({ stops: v.array(Stop) });
  const initial = (): { stops: Stop[] } => ({ stops: [] });
  return stateFile({ path: statePath(STOPS_FILE), version: 1, schema, initial });
}
