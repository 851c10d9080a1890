import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function isOnPath(name: string): boolean {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.some((folder) => existsSync(join(folder, name)));
}

/** For `describe.runIf`. Says so when the program is missing; CI then fails on the skip. */
export function hasProgram(name: string): boolean {
  if (isOnPath(name)) return true;
  console.warn(`${name} is not installed, so the tests that need it are skipped.`);
  return false;
}
