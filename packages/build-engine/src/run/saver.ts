// Saves a step's files while its builder waits for the next reply, so that a kill loses little.
import type { Checkout } from "../checkouts/checkouts.ts";
import { saveWork } from "../checkouts/commit.ts";
import type { Work } from "../engine/state.ts";

const MAX_ACTIONS = 60;

export interface Saver {
  /** A call has succeeded that may have changed files. */
  changed(action: string): void;
  /** Any other call: it may have failed halfway, or be to an extension's tool. */
  mayHaveChanged(): void;
  /** Saves what is not yet saved. Gives the commit, or undefined if no file has changed. */
  flush(): Promise<string | undefined>;
}

export function saverOf(
  checkout: Checkout,
  work: Work,
  onSaved: (commit: string | undefined, actions: string[]) => void,
): Saver {
  let { actions, saved } = work;
  // A hook that refused the commit may have changed files.
  let isStale = work.refusals.length > 0;
  let queue: Promise<unknown> = Promise.resolve();

  async function save(): Promise<string | undefined> {
    if (!isStale) return saved;
    const done = actions;
    isStale = false;
    try {
      saved = await saveWork(checkout);
    } catch (error) {
      isStale = true;
      throw error;
    }
    onSaved(saved, done);
    return saved;
  }

  function flush(): Promise<string | undefined> {
    const saving = queue.then(save);
    queue = saving.catch(() => {});
    return saving;
  }

  return {
    changed(action) {
      actions = [...actions, action].slice(-MAX_ACTIONS);
      isStale = true;
      // The next call may take a file away under it. A lasting fault fails the last flush too.
      flush().catch(() => {});
    },
    mayHaveChanged() {
      isStale = true;
    },
    flush,
  };
}
