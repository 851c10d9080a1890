// Gets a rung's reading: from the cache if it can, otherwise from its source within a time limit.
import { hash } from "node:crypto";
import { addAbortListener } from "node:events";
import { HOUR_MS, UserError } from "@pi-thrift/core";
import { formatMoment } from "@pi-thrift/extension-kit";
import { backOff, type Cache, type Entry, holds } from "./cache.ts";
import { Disabled, Throttled } from "./errors.ts";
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
  /** With `noReads`, for a screen: a cached reading will do, however old it is. */
  anyAge?: boolean;
  /** A cached reading from before this time is read again. */
  sinceMs?: number;
  /** For a turn that is waiting: after this long, a reading from the last hour will do. */
  patienceMs?: number;
}

interface UsageReading {
  usage: Usage;
  readAtMs: number;
  isFor(source: UsageSource): boolean;
}

export function digest(secret: string): string {
  return hash("sha256", secret).slice(0, 32);
}

/** Empty for an account that cannot be told from others. */
export function fingerprint(source: UsageSource): string {
  const account = source.account();
  return account ? digest(account) : "";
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

/** A reading from the last hour, as if it were new. A window that has reset since is unused. */
function stretched(entry: Entry | undefined, now: number): Entry | undefined {
  if (entry?.kind !== "reading" || now - (entry.askedAtMs ?? entry.atMs) >= HOUR_MS)
    return undefined;
  const windows = entry.usage.windows.map((window) =>
    (window.resetAtMs ?? Infinity) > now ? window : { ...window, usedPercent: 0, resetAtMs: null },
  );
  return { ...entry, atMs: now, usage: { ...entry.usage, windows, asOfMs: undefined } };
}

/** A new answer that can be cached goes into `unsaved`, for the caller to save when it has time. */
export async function readUsage(
  rung: string,
  source: UsageSource,
  options: ReaderOptions & { timeoutSeconds?: number },
  unsaved: Map<string, Entry>,
): Promise<UsageReading> {
  const { cache, signal, noReads, anyAge, sinceMs = 0, patienceMs, timeoutSeconds } = options;
  let entry = cache.get(rung, fingerprint(source));
  const isOld = (cached: Entry): boolean =>
    cached.kind === "reading"
      ? !anyAge && (cached.atMs < sinceMs || !holds(cached, Date.now()))
      : !holds(cached, Date.now());
  if (!entry || isOld(entry)) {
    if (noReads) throw new UserError(noReads);
    signal?.throwIfAborted();
    const spare = patienceMs === undefined ? undefined : stretched(entry, Date.now());
    const seconds = spare && patienceMs ? patienceMs / 1000 : timeoutSeconds;
    const answer = await ask(source, entry, signal, seconds).catch((error: unknown) => {
      if (spare && !(error instanceof Disabled)) return spare;
      throw error;
    });
    if (answer.account && answer !== spare) unsaved.set(rung, answer);
    entry = (answer.kind === "throttled" && spare) || answer;
  }
  if (entry.kind === "throttled") {
    const until = formatMoment(entry.untilMs, Date.now());
    throw new UserError(`usage checks are throttled (HTTP 429), so none until ${until}`);
  }
  const { usage, atMs, account } = entry;
  const isFor = (current: UsageSource): boolean => fingerprint(current) === account;
  return { usage, readAtMs: usage.asOfMs ?? atMs, isFor };
}
