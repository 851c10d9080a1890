// The random key behind the placeholders. It is all that masking stores.
import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasCode, messageOf } from "@pi-thrift/core";
import { stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";

const VERSION = 1;
const Stored = v.object({ secret: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)) });

export function keyPath(agentDir: string): string {
  return join(agentDir, "pi-thrift", "masking-key.json");
}

/** A link appears whole and replaces nothing, so processes that start together agree. */
function create(path: string, secret: string): void {
  const draft = `${path}.${randomUUID()}`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, JSON.stringify({ version: VERSION, secret }), { mode: 0o600 });
    linkSync(draft, path);
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Without its file, a key for this process alone masks just as well. */
export function loadKey(agentDir: string): { key: string; problem?: string } {
  const path = keyPath(agentDir);
  const secret = randomBytes(32).toString("hex");
  try {
    if (!existsSync(path)) create(path, secret);
    const file = stateFile({ path, version: VERSION, schema: Stored, initial: () => ({ secret }) });
    return { key: file.read().secret };
  } catch (error) {
    const problem = `Secrets are masked, but their placeholders will change when Pi restarts. ${messageOf(error)}`;
    return { key: secret, problem };
  }
}
