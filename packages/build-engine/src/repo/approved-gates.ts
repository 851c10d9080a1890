// The exact commands that a person has seen and approved in this working tree.
import { join } from "node:path";
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";

const KEPT = 200;

function file(folder: string): StateFile<{ commands: string[] }> {
  return stateFile({
    path: join(folder, "approved-gates.json"),
    version: 1,
    schema: v.object({ commands: v.array(v.string()) }),
    initial: () => ({ commands: [] }),
  });
}

export function approvedGates(folder: string): string[] {
  return file(folder).read().commands;
}

export async function rememberGates(folder: string, commands: string[]): Promise<void> {
  await file(folder).update((state) => {
    state.commands = [...new Set([...commands, ...state.commands])].slice(0, KEPT);
  });
}
