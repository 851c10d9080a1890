// A state file whose lesser changes wait to be saved with the next one, off a request's path.

const MAX_WAITING = 1000;

export interface StateStore<State> {
  read(): State;
  update<Result>(change: (state: State, now?: number) => Result): Promise<Result>;
}

/** `read` and `update` see the changes that are still waiting. */
export interface WriteBehind<State> extends StateStore<State> {
  update<Result>(change: (state: State, now: number) => Result): Promise<Result>;
  later(change: (state: State) => void): void;
  /** Never throws: what cannot be saved stays waiting, and the next `update` reports why. */
  flush(): Promise<void>;
}

export function writeBehind<State>(file: StateStore<State>, delayMs: number): WriteBehind<State> {
  let waiting: ((state: State) => void)[] = [];
  let timer: NodeJS.Timeout | undefined;
  const store: WriteBehind<State> = {
    read() {
      const state = file.read();
      for (const change of waiting) change(state);
      return state;
    },
    async update(change) {
      let taken: typeof waiting = [];
      try {
        return await file.update((state, now = Date.now()) => {
          taken = waiting.splice(0);
          for (const earlier of taken) earlier(state);
          return change(state, now);
        });
      } catch (error) {
        waiting = [...taken, ...waiting];
        throw error;
      }
    },
    later(change) {
      if (waiting.push(change) > MAX_WAITING) waiting.shift();
      if (waiting.length === 1) clearTimeout(timer);
      else if (timer) return;
      timer = setTimeout(store.flush, delayMs).unref();
    },
    async flush() {
      clearTimeout(timer);
      timer = undefined;
      if (waiting.length > 0) await store.update(() => {}).catch(() => {});
    },
  };
  return store;
}
