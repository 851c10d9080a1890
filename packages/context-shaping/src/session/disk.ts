// Reads the files that a conversation has shown, to check them. Each is read once until it changes.
import { statSync } from "node:fs";
import { readBytes } from "@pi-thrift/extension-kit/files";
import { withLf } from "@pi-thrift/extension-kit/pi/tools";
import type { ReadLines } from "../history/file-check.ts";

const MAX_FILE_BYTES = 2 * 2 ** 20;
const MAX_REMEMBERED_FILES = 32;
const UNREADABLE: readonly string[] = [];

export function createLineReader(): ReadLines {
  const remembered = new Map<string, { version: string; lines: readonly string[] }>();
  return (path) => {
    try {
      const { ino, size, mtimeMs, ctimeMs } = statSync(path);
      const version = [ino, size, mtimeMs, ctimeMs].join();
      const last = remembered.get(path);
      const lines =
        last?.version === version
          ? last.lines
          : withLf(readBytes(path, MAX_FILE_BYTES)?.toString() ?? "").split("\n");
      remembered.delete(path);
      remembered.set(path, { version, lines });
      for (const old of [...remembered.keys()].slice(0, -MAX_REMEMBERED_FILES))
        remembered.delete(old);
      return lines;
    } catch {
      // Gone, too large, or a pipe. What cannot be checked is not shown again.
      return UNREADABLE;
    }
  };
}
