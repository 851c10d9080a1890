// What the extensions offer one another. Each has its own copy of this module, so they meet only
// on Pi's event bus. No credential crosses it.
import type { Api, Message, Model } from "@mariozechner/pi-ai";
import type { EventBus, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { FreeModels, Ranking } from "./free-models.ts";
import type { Waterfall } from "./waterfall.ts";

/** The state file in which the pool and the catalog both count requests. */
export const LEDGER_FILE = "quota-ledger.json";

export interface FitRequest {
  model: Model<Api>;
  /** The whole transcript, with the system messages that hold the prompt and the tools. */
  messages: Message[];
  /** A cap on input tokens from the caller. The model's budget and window apply too. */
  ceilingTokens?: number;
  /** The request's `sessionId` stream option: for a conversation's own request, its session's id. */
  sessionId?: string;
}

export type FitResult =
  | { kind: "fitted"; messages: Message[]; inputTokens: number }
  | { kind: "too-large"; reason: string };

/** From context shaping. */
export interface Shaping {
  /** Fits a request that is about to be sent. */
  fit(request: FitRequest): Promise<FitResult>;
  /** The input tokens that a request to this model may have, or undefined with no budget. */
  budget(model: Model<Api>): number | undefined;
}

export interface Readiness {
  /** When the smallest request can next be sent: at most `now` if ready, undefined if no wait will help. */
  readyAtMs: number | undefined;
  /** The largest request known to be accepted. For a pool, the largest that any member accepts. */
  ceilingTokens: number | undefined;
  /** How many requests the members that cost nothing could take at once. */
  readyRequests: number;
  /** Whether a request that could be done without would take nothing that the work is short of. */
  hasSpare: boolean;
}

/** From the free pool. */
export interface Capacity {
  /** For a pool ("free-pool/auto") or any model in the ledger; undefined for one it knows nothing of. */
  readiness(name: string, now: number): Readiness | undefined;
  /** Counts a build's step for or against the member that wrote it. */
  noteStep(member: string, passed: boolean): void;
}

/** Added to a stream's options by the pool, which has already reserved and counted the request. */
export interface PooledOptions {
  pooled?: {
    /** "default", "auto" (follow the `reasoning` option) or one of the model's `thinkingModes`. */
    thinking: string;
  };
}

/** From the catalog or the pool, whichever is loaded first. Use it through swap/callers.ts. */
export interface ModelGuard {
  unchosen(ctx: ExtensionContext): string | undefined;
  allows(ctx: ExtensionContext): Promise<boolean>;
  /** Reads the conversation's model again, after a swap has been recorded in it. */
  review(ctx: ExtensionContext): void;
}

export interface Absence {
  /** Why the extension has not registered this model, and what to do. */
  explain(name: string): string | undefined | Promise<string | undefined>;
}

interface Contracts {
  /** Present in a session that a build has started inside the user's. */
  parentSession: object;
  modelGuard: ModelGuard;
  catalogAbsence: Absence;
  poolAbsence: Absence;
  freeModels: FreeModels;
  ranking: Ranking;
  shaping: Shaping;
  capacity: Capacity;
  waterfall: Waterfall;
}

interface Lookup<Name extends keyof Contracts> {
  found?: Contracts[Name];
}

function channel(name: keyof Contracts, sessionId?: string): string {
  return `pi-thrift.${name}.v1${sessionId ? `.${sessionId}` : ""}`;
}

/**
 * Offers a contract until the returned function is called or Pi unloads the extension. With a
 * `sessionId`, it is only for that child session's requests.
 */
export function provide<Name extends keyof Contracts>(
  events: EventBus,
  name: Name,
  contract: Contracts[Name],
  sessionId?: string,
): () => void {
  return events.on(channel(name, sessionId), (lookup) => {
    (lookup as Lookup<Name>).found = contract;
  });
}

/** Call this at the moment of use, so that load order does not matter. */
export function find<Name extends keyof Contracts>(
  events: EventBus,
  name: Name,
  sessionId?: string,
): Contracts[Name] | undefined {
  const lookup: Lookup<Name> = {};
  if (sessionId) events.emit(channel(name, sessionId), lookup);
  if (!lookup.found) events.emit(channel(name), lookup);
  return lookup.found;
}
