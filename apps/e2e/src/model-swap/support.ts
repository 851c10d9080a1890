// Users whose model can go missing, for the tests of the guard against Pi's swaps.
import { modelRef } from "@pi-thrift/core";
import { CODER, OSS } from "../catalog/support.ts";
import { createSandbox, type Sandbox, type SandboxOptions } from "../sandbox.ts";

export const PRIVATE = "private/a";
export const POOL = "free-pool/auto";
export const POOLS = { pools: { auto: { enabled: true, members: [CODER, OSS] } } };

export function savedDefault(name: string): object {
  const { provider, id } = modelRef(name);
  return { defaultProvider: provider, defaultModel: id };
}

/** The user's one key is in `PRIVATE_KEY`. `own` is added to Pi's settings. */
export async function userWith(own: object, options: SandboxOptions = {}): Promise<Sandbox> {
  const pi = { quietStartup: true, compaction: { keepRecentTokens: 1 }, ...own };
  const box = await createSandbox({
    extensions: ["catalog", "free-pool"],
    keys: false,
    ...options,
    settings: { "settings.json": pi, ...options.settings },
  });
  const provider = {
    baseUrl: `${box.simulator.url}/plain`,
    api: "openai-completions",
    apiKey: "$PRIVATE_KEY",
    models: [{ id: "a" }, { id: "b" }],
  };
  box.configure("models.json", { providers: { private: provider } });
  setKey(box, true);
  return box;
}

export function setKey(box: Sandbox, present: boolean): void {
  if (present) box.env.PRIVATE_KEY = box.simulator.services.plain.key;
  else delete box.env.PRIVATE_KEY;
}

/** A conversation of one request on the private model, whose key has since gone. */
export async function lostKey(options: SandboxOptions = {}): Promise<Sandbox> {
  const box = await userWith(savedDefault(PRIVATE), options);
  await box.run("-p", "Our secret plan");
  setKey(box, false);
  return box;
}
