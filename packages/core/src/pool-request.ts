// What a caller tells a pool about one request. It travels with that request, so callers that share
// a pool do not affect one another.
import type { SimpleStreamOptions } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";

export interface PoolRequest {
  /** No user is there: the pool neither waits nor asks, and its error says when to come back. */
  unattended?: {
    /** Give up on a member that is silent for this long. */
    stallMs?: number;
    /** How long the caller has waited for this reply so far. It counts towards `waitSeconds`. */
    waitedMs?: number;
  };
  /** Planners and judges get the strongest member, builders are spread, and folds get the cheapest. */
  role?: "planner" | "builder" | "judge" | "fold";
  /** Members, as "provider/id", to use only when no other is ready. */
  avoid?: string[];
  /** The session that is asking. The pool's extension marks this itself. */
  session?: { id: string; cutOffAt?: number };
}

/** For a direct call. Pi's adapters ignore the option, so it is safe to give with any model. */
export interface PoolStreamOptions extends SimpleStreamOptions {
  poolRequest?: PoolRequest;
}

const HEADER = "x-pi-thrift-pool-request";

/** Only a pool's own provider has this header, and it passes no header on to a member. */
export const POOL_HEADERS = { [HEADER]: "{}" };

/**
 * Marks the requests that Pi itself makes to a pool in this session. Headers are the one thing that
 * Pi lets an extension add to those. Call it once: `mark` is asked at each request.
 */
export function markPoolRequests(
  pi: ExtensionAPI,
  mark: (ctx: ExtensionContext) => PoolRequest | undefined,
): void {
  pi.on("before_provider_headers", ({ headers }, ctx) => {
    const marked = headers[HEADER];
    if (marked) headers[HEADER] = JSON.stringify({ ...JSON.parse(marked), ...mark(ctx) });
  });
}

export function poolRequestOf({ headers, poolRequest }: PoolStreamOptions): PoolRequest {
  return { ...JSON.parse(headers?.[HEADER] ?? "{}"), ...poolRequest };
}
