// A versioned JSON file that several Pi processes read and change.

import { UserError } from "@pi-thrift/core";
import type * as v from "valibot";
import { check } from "./check.ts";
import { changeFile, readBytes } from "./files.ts";
import { parseJson } from "./json.ts";

const MAX_STATE_BYTES = 64 * 2 ** 20;

export interface StateOptions<State> {
  path: string;
  /** Stored beside the state's own keys. */
  version: number;
  schema: v.GenericSchema<unknown, State>;
  /** By earlier version: a schema that reads it and gives today's state, which the next change saves. */
  migrations?: Record<number, v.GenericSchema<unknown, State>>;
  initial: () => State;
  /** False skips the flush to disk: a change then survives a killed process, but not a power cut. */
  fsync?: boolean;
}

/** Both methods throw a `UserError` for a damaged file or a newer one, and leave it alone. */
export interface StateFile<State> {
  path: string;
  read(): State;
  /** `change` edits the latest state in place, under the lock. It is saved unless `change` throws. */
  update<Result>(change: (state: State) => Result): Promise<Result>;
}

export function stateFile<State extends object>(options: StateOptions<State>): StateFile<State> {
  const { path, version, schema, migrations, initial, fsync = true } = options;

  function damaged(problem: string): UserError {
    return new UserError(`${path} is damaged (${problem}). Delete it to start afresh.`);
  }

  function read(): State {
    const bytes = readBytes(path, MAX_STATE_BYTES);
    if (!bytes) return initial();
    const stored = parseJson(bytes.toString());
    if (stored === undefined) throw damaged("it is not complete JSON");
    const { version: found, ...state }: { version?: unknown } = Object(stored);
    if (typeof found === "number" && found > version) {
      throw new UserError(`${path} was written by a newer pi-thrift. Update pi-thrift to use it.`);
    }
    const reader = found === version ? schema : typeof found === "number" && migrations?.[found];
    if (!reader) throw damaged("it has no known version");
    const checked = check(reader, state);
    if (!checked.ok) throw damaged(checked.problem);
    return checked.value;
  }

  function update<Result>(change: (state: State) => Result): Promise<Result> {
    return changeFile(path, (write) => {
      const state = read();
      const result = change(state);
      write(JSON.stringify({ version, ...state }), { fsync });
      return result;
    });
  }

  return { path, read, update };
}
