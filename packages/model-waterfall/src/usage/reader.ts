// Gets a rung's reading: from the cache if it can, otherwise from its source within a time limit.
import { createHash } from "node:crypto";
import { addAbortListener } from "node:events";
import { UserError } from "@pi-thrift/core/errors";
import { formatMoment } from "@pi-thrift/extension-kit/format";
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

interface Reader {
  read(rung: string, source: UsageSource): Promise<UsageReading>;
  /** Caches what `read` learned. */
  save(rung: string): Promise<void>;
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

export function createReader(options: ReaderOptions, timeoutSeconds?: number): Reader {
  const { cache, signal, noReads } = options;
  const unsaved = new Map<string, Entry>();

  async function ask(source: UsageSource, previous: Entry | undefined): Promise<Entry> {
    let account: string | undefined;
    const signedIn = (): void => {
      account = fingerprint(source);
    };
    const stamp = (): { account: string; atMs: number } => ({
      account: account ?? fingerprint(source),
      atMs: Date.now(),
    });
    try {
      const seconds = timeoutSeconds ?? source.timeoutSeconds;
      const usage = await within(seconds, signal, (stop) => source.read(stop, signedIn));
      return { kind: "reading", ...stamp(), usage };
    } catch (error) {
      if (!(error instanceof Throttled)) throw error;
      return {
        kind: "throttled",
        ...stamp(),
        ...backOff(previous, error.retryAfterMs, Date.now()),
      };
    }
  }

  async function latest(rung: string, source: UsageSource): Promise<Entry> {
    const cached = cache.get(rung, fingerprint(source));
    if (cached && holds(cached, Date.now())) return cached;
    if (noReads) throw new UserError(noReads);
    signal?.throwIfAborted();
    const entry = await ask(source, cached);
    if (entry.account) unsaved.set(rung, entry);
    return entry;
  }

  return {
    async read(rung, source) {
      const entry = await latest(rung, source);
      if (entry.kind === "throttled") {
        const until = formatMoment(entry.untilMs, Date.now());
        throw new UserError(`usage checks are throttled (HTTP 429), so none until ${until}`);
      }
      const { usage, atMs, account } = entry;
      const isFor = (current: UsageSource): boolean => fingerprint(current) === account;
      return { usage, readAtMs: usage.asOfMs ?? atMs, isFor };
    },
    async save(rung) {
      const entry = unsaved.get(rung);
      if (entry) await cache.put(rung, entry);
    },
  };
}
