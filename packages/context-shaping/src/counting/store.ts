// What has been learned about each model, shared by every Pi process and kept across restarts.
import { messageOf } from "@pi-thrift/core/errors";
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";

export const STATE_FILE = "calibration.json";
const MAX_MODELS = 500;

const Learned = v.object({
  /** Real tokens over o200k tokens, for the latest requests. */
  readings: v.array(v.pipe(v.number(), v.minValue(0.1), v.maxValue(10))),
  /** What the service allows input and `max_tokens` together; null once it has answered and named no limit. */
  limitTokens: v.optional(v.nullable(v.pipe(v.number(), v.minValue(1)))),
});
export type Learned = v.InferOutput<typeof Learned>;

const State = v.object({ models: v.record(v.string(), Learned) });
type State = v.InferOutput<typeof State>;

export function calibrationFile(path: string): StateFile<State> {
  return stateFile({
    path,
    version: 1,
    schema: State,
    initial: () => ({ models: {} }),
    fsync: false,
  });
}

export interface Store {
  get(model: string): Learned;
  /** Takes effect at once, and is saved in the background. */
  learn(model: string, change: (learned: Learned) => Learned): void;
  saved(): Promise<void>;
}

/** A file that cannot be used is reported once and left alone. Learning goes on in memory. */
export function openStore(path: string, report: (problem: string) => void): Store {
  const file = calibrationFile(path);
  let known: State = { models: {} };
  let saving = Promise.resolve();
  let usable = true;
  function giveUp(error: unknown): void {
    if (usable) report(`${messageOf(error)} Until then, token calibration lasts for one session.`);
    usable = false;
  }
  try {
    known = file.read();
  } catch (error) {
    giveUp(error);
  }

  return {
    get: (model) => known.models[model] ?? { readings: [] },
    learn(model, change) {
      const apply = ({ models }: State): void => {
        const learned = change(models[model] ?? { readings: [] });
        // Keys stay in order of use, so that the models forgotten are the longest unused.
        delete models[model];
        models[model] = learned;
        for (const old of Object.keys(models).slice(0, -MAX_MODELS)) delete models[old];
      };
      apply(known);
      saving = saving.then(() => (usable ? file.update(apply) : undefined)).catch(giveUp);
    },
    saved: () => saving,
  };
}
