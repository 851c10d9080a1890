// Answers one request with the first member that will.
import type {
  AssistantMessageEvent,
  SimpleStreamOptions,
  TranscriptContext,
} from "@mariozechner/pi-ai";
import type { ModelRegistry } from "@mariozechner/pi-coding-agent";
import { modelRef } from "@pi-thrift/core";
import type { Pool } from "./settings.ts";

const COOLDOWN_MS = 61_000;

export async function* hop(
  pool: Pool,
  cooldowns: Map<string, number>,
  registry: ModelRegistry,
  context: TranscriptContext,
  poolOptions: SimpleStreamOptions = {},
): AsyncGenerator<AssistantMessageEvent> {
  // These are the pool's placeholders. Passed on, they would replace the member's own.
  const { apiKey: _key, headers: _headers, env: _env, ...options } = poolOptions;
  for (const member of pool.members) {
    const { provider, id } = modelRef(member.model);
    const model = registry.find(provider, id);
    if (!model || (cooldowns.get(member.model) ?? 0) > Date.now()) continue;
    const held: AssistantMessageEvent[] = [];
    let begun = false;
    for await (const event of registry.streamSimple(model, context, {
      ...options,
      maxRetries: 0,
    })) {
      if (event.type === "error" && event.reason === "error") {
        cooldowns.set(member.model, Date.now() + COOLDOWN_MS);
        if (!begun) break;
      }
      held.push(event);
      begun ||= event.type !== "start";
      if (begun) yield* held.splice(0);
    }
    if (begun) return;
  }
  throw new Error("No model in the pool is ready. Try again in a minute.");
}
