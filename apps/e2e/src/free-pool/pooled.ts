// A sandbox with one pool that is on, and short ways to say what its members do.
import { join } from "node:path";
import type { Cue, Fault } from "@pi-thrift/simulator";
import type { PiEvent } from "../rpc.ts";
import { createSandbox, type Sandbox, type SandboxOptions } from "../sandbox.ts";

export const WITH_CALLER = { extensions: ["free-pool", join(import.meta.dirname, "caller.ts")] };
export const ON_POOL = ["--model", "free-pool/auto"];
export const [A, B, C] = ["sim-plain/a", "sim-plain/b", "sim-plain/c"] as const;

export function pooled(pool: object, options: SandboxOptions = {}): Promise<Sandbox> {
  const auto = { enabled: true, members: [A, B], ...pool };
  const pi = { quietStartup: true, retry: { baseDelayMs: 1 } };
  const settings = {
    "free-pool.json": { pools: { auto } },
    "settings.json": pi,
    ...options.settings,
  };
  return createSandbox({ extensions: ["free-pool"], ...options, settings });
}

export function refuse(
  refusal: (Fault & { kind: "refuse" })["with"],
  rest: Partial<Cue> = {},
): Cue {
  return { fault: { kind: "refuse", with: refusal }, ...rest };
}

/** A 429 that says how long to wait. */
export function limitedFor(seconds: number, rest: Partial<Cue> = {}): Cue {
  return refuse({ status: 429, headers: { "retry-after": String(seconds) }, body: "" }, rest);
}

export function modelsCalled({ simulator }: Sandbox): string[] {
  return simulator.calls.map(({ model }) => model);
}

/** The assistant's messages among a prompt's events. */
export function repliesIn(events: PiEvent[]): unknown[] {
  const messages = events
    .filter(({ type }) => type === "message_end")
    .map(({ message }) => message);
  return messages.filter((message) => Object(message).role === "assistant");
}
