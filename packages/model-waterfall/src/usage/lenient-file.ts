// A state file with one entry a rung. The waterfall can do without it, so its first fault is
// reported, and it is then left alone.
import { messageOf } from "@pi-thrift/core";
import { stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";

export interface LenientFile<Entry> {
  get(rung: string): Entry | undefined;
  /** False if it could not be saved. */
  change(rung: string, next: (saved: Entry | undefined) => Entry | undefined): Promise<boolean>;
}

export function lenientFile<Entry>(
  path: string,
  version: 1 | 2,
  entry: v.GenericSchema<unknown, Entry>,
  onProblem: (message: string) => void,
): LenientFile<Entry> {
  const schema = v.object({ rungs: v.record(v.string(), entry) });
  const initial = (): v.InferOutput<typeof schema> => ({ rungs: {} });
  // Version 2 only added a field.
  const file = stateFile({
    path,
    version,
    schema,
    migrations: { 1: schema },
    initial,
    fsync: false,
  });
  let broken = false;
  function giveUp(error: unknown): undefined {
    if (!broken) onProblem(messageOf(error));
    broken = true;
  }
  return {
    get(rung) {
      try {
        return file.read().rungs[rung];
      } catch (error) {
        return giveUp(error);
      }
    },
    async change(rung, next) {
      if (broken) return false;
      await file
        .update(({ rungs }) => {
          const changed = next(rungs[rung]);
          if (changed) rungs[rung] = changed;
          else delete rungs[rung];
        })
        .catch(giveUp);
      return !broken;
    },
  };
}
