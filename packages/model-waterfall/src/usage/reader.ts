// Gets a rung's reading: from the cache if it can, otherwise from its source within a time limit.
import { createHash } from "node:crypto";
import { addAbortListener } from "node:events";
import { UserError } from "@pi-thrift/core";
import { formatMoment } from "@pi-thrift/extension-kit";
import { backOff, type Cache, type Entry, holds } from "./cache.ts";
import { Throttled } from "./errors.ts";
import type { Usage } from "./usage.ts";

export interface UsageSource {
  /** The time limit on a whole read, unless the user sets one. */
  timeoutSeconds: number;
  /**
   * Something that changes with the account, found without a request. It may be a secret.
   * Undefined where accounts cannot be told apart, and then nothing is cached.
   */
  account(): string | undefined;
  /** Calls `signedIn` once its login is renewed, if it can tell. Renewal changes `account()`. */
  read(signal: AbortSignal, signedIn: () => void): Promise<Usage>;
}

export interface ReaderOptions {
  cache: Cache;
  signal?: AbortSignal;
  /** Allows only cached readings, and is the reason given for a rung with none. */
  noReads?: string;
}

interface UsageReading {
  usage: Usage;
  readAtMs: number;
  isFor(source: UsageSource): boolean;
}

/** Empty for an account that cannot be told from others. */
function fingerprint(source: UsageSource): string {
  const account = source.account();
  return account ? createHash("sha256").update(account).digest("hex").slice(0, 32) : "";
}

/** Ends on time even if `work` ignores its signal, as Pi's renewal of a token does. */
function within<Result>(
  seconds: number,
  cancel: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const stop = new AbortController();
  const { promise: stopped, reject } = Promise.withResolvers<never>();
  const end = (why: string): void => reject(new UserError(why));
  const timer = setTimeout(end, seconds * 1000, `no answer in ${seconds} s`);
  const listener = cancel && addAbortListener(cancel, () => end("the session ended first"));
  return Promise.race([work(stop.signal), stopped]).finally(() => {
    clearTimeout(timer);
    listener?.[Symbol.dispose]();
    stop.abort();
  });
}

async function ask(
  source: UsageSource,
  previous: Entry | undefined,
  signal: AbortSignal | undefined,
  seconds: number = source.timeoutSeconds,
): Promise<Entry> {
  let account: string | undefined;
  const signedIn = (): void => {
    account = fingerprint(source);
  };
  const answer = await within(seconds, signal, (stop) => source.read(stop, signedIn)).then(
    (usage) => ({ kind: "reading" as const, usage }),
    (error: unknown) => {
      if (!(error instanceof Throttled)) throw error;
      return { kind: "throttled" as const, ...backOff(previous, error.retryAfterMs, Date.now()) };
    },
  );
  return { ...answer, account: account ?? fingerprint(source), atMs: Date.now() };
}

/** A new answer that can be cached goes into `unsaved`, for the caller to save when it has time. */
export async function readUsage(
  rung: string,
  source: UsageSource,
  { cache, signal, noReads, timeoutSeconds }: ReaderOptions & { timeoutSeconds?: number },
  unsaved: Map<string, Entry>,
): Promise<UsageReading> {
  let entry = cache.get(rung, fingerprint(source));
  if (!entry || !holds(entry, Date.now())) {
    if (noReads) throw new UserError(noReads);
    signal?.throwIfAborted();
    entry = await ask(source, entry, signal, timeoutSeconds);
    if (entry.account) unsaved.set(rung, entry);
  }
  if (entry.kind === "throttled") {
    const until = formatMoment(entry.untilMs, Date.now());
    throw new UserError(`usage checks are throttled (HTTP 429), so none until ${until}`);
  }
  const { usage, atMs, account } = entry;
  const isFor = (current: UsageSource): boolean => fingerprint(current) === account;
  return { usage, readAtMs: usage.asOfMs ?? atMs, isFor };
}
