// Reads pi-thrift.json for requests and screens, and keeps the last reading for `readiness`.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { userSettingsPath } from "@pi-thrift/extension-kit/host";
import { POLICY_FILE, type Policy, readPolicy } from "@pi-thrift/extension-kit/policy";
import type { Consent } from "./rules.ts";

const MAX_AGE_MS = 1000;

export interface PolicyReader {
  /** As the files are now. Throws if one is broken. */
  read(ctx: ExtensionContext): Promise<Policy & Consent>;
  /** For a caller that cannot wait: the last reading, if it was good. An old one is then renewed. */
  last(ctx: ExtensionContext): Consent | undefined;
}

export function createPolicyReader(): PolicyReader {
  let consent: Consent | undefined;
  let readAtMs = Number.NEGATIVE_INFINITY;

  async function read({ cwd }: ExtensionContext): Promise<Policy & Consent> {
    readAtMs = performance.now();
    try {
      const policy = { ...(await readPolicy(cwd)), path: userSettingsPath(POLICY_FILE) };
      consent = policy;
      return policy;
    } catch (error) {
      consent = undefined;
      throw error;
    }
  }

  return {
    read,
    last(ctx) {
      // A broken file is reported by the request that needs it.
      if (performance.now() - readAtMs > MAX_AGE_MS) read(ctx).catch(() => {});
      return consent;
    },
  };
}
