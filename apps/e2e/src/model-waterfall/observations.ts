// The test's side of the observer extension.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Snapshot } from "@pi-thrift/model-waterfall/snapshot";
import type { Sandbox } from "../sandbox.ts";
import type { Terminal } from "../terminal.ts";
import { until } from "../until.ts";

export const OBSERVER = join(import.meta.dirname, "observer.ts");

interface Switch {
  selected: string;
  /** Since the session started. */
  afterMs: number;
}

interface State {
  snapshot: Snapshot;
  model: string;
  level: string;
}

function observed(box: Sandbox): (Switch | State)[] {
  const path = join(box.home, "observed");
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

/** Every change of model in the sandbox so far, by anyone. */
export function switches(box: Sandbox): Switch[] {
  return observed(box).filter((each) => "selected" in each);
}

/** The session's model and thinking level, and the waterfall's snapshot. */
export async function observe(box: Sandbox, terminal: Terminal): Promise<State> {
  const states = (): State[] => observed(box).filter((each) => "model" in each);
  const before = states().length;
  await terminal.submit("/observe");
  return until(() => states()[before]);
}
