// A pool whose members can be billed. They are the simulator's plain service under other names.
import { modelRef } from "@pi-thrift/core";
import { modelsFile } from "../connections.ts";
import type { Sandbox, SandboxOptions } from "../sandbox.ts";
import { A, B, pooled } from "./pooled.ts";

/** $20 a million tokens. The simulator knows it as "c". */
export const PAID = "paid/c";
export const ALLOWED = { billing: { paid: "allowed" } };

const COST = { input: 20, output: 20, cacheRead: 0, cacheWrite: 0 };

/** `policy` is pi-thrift.json. Any member of a provider that the sandbox lacks is added to Pi. */
export async function priced(
  pool: { members?: string[] },
  policy?: unknown,
  options?: SandboxOptions,
): Promise<Sandbox> {
  const { members = [A, B, PAID] } = pool;
  const box = await pooled({ ...pool, members }, options);
  const { plain } = box.simulator.services;
  const { providers } = modelsFile(box.simulator);
  const added = members.map(modelRef).filter(({ provider }) => !/^(sim|free)-/.test(provider));
  for (const [provider, refs] of Map.groupBy(added, ({ provider }) => provider)) {
    const size = { contextWindow: 200_000, maxTokens: 8192 };
    const connection = { baseUrl: `${box.simulator.url}/plain`, api: "openai-completions" };
    const cost = provider === "paid" ? COST : undefined;
    const models = refs.map(({ id }) => ({ id, ...size, ...connection, cost }));
    plain.models.push(...refs.map(({ id }) => ({ id, ...size })));
    providers[provider] = { ...connection, apiKey: plain.key, models };
  }
  box.configure("models.json", { providers });
  if (policy) box.configure("pi-thrift.json", policy);
  return box;
}
