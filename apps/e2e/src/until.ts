import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 90_000;

/** Polls until `probe` gives a truthy value. The limit only ends a test that has already failed. */
export async function until<Value>(
  probe: () => Value | Promise<Value>,
  describe: () => string = () => probe.toString(),
): Promise<NonNullable<Exclude<Value, false>>> {
  for (const start = performance.now(); performance.now() - start < PATIENCE_MS; await sleep(20)) {
    const value = await probe();
    if (value) return value as NonNullable<Exclude<Value, false>>;
  }
  throw new Error(`Gave up waiting for ${describe()}`);
}
