// Reading and locking, as settings and state both need them.
import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  rmdirSync,
  statSync,
  utimes,
  utimesSync,
} from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, messageOf, UserError } from "@pi-thrift/core";

const STALE_LOCK_MS = 5_000;
const LOCK_PATIENCE_MS = 3 * STALE_LOCK_MS;
// The lock library copies its whole `fs` object for every lock, so it gets only what it calls.
const LOCK_FS = { mkdirSync, rmdirSync, statSync, utimesSync };

/** A file's bytes, or undefined when there is none. */
export function readBytes(path: string, maxBytes: number): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    // A link to a pipe or a device would never finish reading.
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > maxBytes) throw new Error(`it is over the limit of ${maxBytes / 2 ** 20} MiB`);
    return readFileSync(path);
  } catch (cause) {
    if (hasCode(cause, "ENOTDIR")) return undefined;
    throw new UserError(`Cannot read ${path}: ${messageOf(cause)}.`, { cause });
  }
}

type Libraries = [
  { default: typeof import("proper-lockfile") },
  { default: typeof import("write-file-atomic") },
];
let libraries: Promise<Libraries> | undefined;

export type Write = (text: string, options: { fsync: boolean }) => void;

/**
 * Runs `change` while no other process can, and hands it an atomic write.
 * `change` is synchronous, so the lock is held for as short a time as possible.
 */
export async function changeFile<Result>(
  path: string,
  change: (write: Write) => Result,
): Promise<Result> {
  // Most starts of Pi write nothing, and should not pay for these.
  libraries ??= Promise.all([import("proper-lockfile"), import("write-file-atomic")]);
  const [{ default: lockfile }, { default: writeAtomic }] = await libraries;
  const failure = (cause: unknown): UserError =>
    new UserError(
      `Cannot save ${path}: ${messageOf(cause)}. Check that its folder is writable and has room.`,
      { cause },
    );
  const write: Write = (text, options) => {
    try {
      // The library writes once, and takes a short write on a full disk for a whole one.
      const tmpfileCreated = (draft: string): void => appendFileSync(draft, text);
      writeAtomic.sync(path, "", { ...options, tmpfileCreated });
    } catch (cause) {
      throw failure(cause);
    }
  };
  const giveUpAt = performance.now() + LOCK_PATIENCE_MS;
  while (performance.now() < giveUpAt) {
    let release: () => void;
    try {
      mkdirSync(dirname(path), { recursive: true });
      release = lockfile.lockSync(path, { realpath: false, stale: STALE_LOCK_MS, fs: LOCK_FS });
    } catch (cause) {
      if (!hasCode(cause, "ELOCKED")) throw failure(cause);
      ageIfFromFuture(`${path}.lock`);
      await sleep(1 + Math.random() * 10);
      continue;
    }
    try {
      return change(write);
    } finally {
      release();
    }
  }
  throw new UserError(`${path} stays locked. If no other Pi is running, delete ${path}.lock.`);
}

/** After the clock is set back, a dead holder's lock would not look stale until it caught up. */
function ageIfFromFuture(lock: string): void {
  const takenAtMs = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const now = Date.now();
  if (takenAtMs > now + STALE_LOCK_MS) utimes(lock, now / 1000, now / 1000, () => {});
}
