// Finds the secrets in a file that is about to be committed.
import { getAgentDir } from "@mariozechner/pi-coding-agent";
import { findFormats } from "./find/formats.ts";
import { findPrivateKeys } from "./find/private-keys.ts";
import type { Secret } from "./find/span.ts";
import { isDistinctive } from "./find/values.ts";
import { keyPath } from "./key.ts";
import { watchSources } from "./sources/watch.ts";

export { isEnvFile } from "./sources/watch.ts";

/**
 * Takes keys in an issuer's format, private keys, and the values that this machine keeps secret.
 * Masking takes more, but `password = "hunter2"` in a test is no reason to hold a file back.
 */
export function createScanner(cwd: string): (text: string) => Promise<Secret[]> {
  const agentDir = getAgentDir();
  const known = watchSources(
    cwd,
    agentDir,
    keyPath(agentDir),
  )([]).filter(
    // A password that is a plain word, such as the project's name, also has its plain uses.
    ({ value }) => isDistinctive(value) && !/^[a-z_-]{1,19}$/i.test(value),
  );
  return async (text) => [
    ...known.filter(({ value }) => text.includes(value)),
    ...findPrivateKeys(text).map(({ start, end, kind }) => ({
      value: text.slice(start, end),
      kind,
    })),
    ...Array.from(await findFormats([text]), ([value, kind]) => ({ value, kind })),
  ];
}
