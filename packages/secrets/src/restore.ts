// Puts secrets back into a tool call, or says why the call must not run.
import { resolve } from "node:path";
import { readBytes } from "@pi-thrift/extension-kit/files";
import { PLACEHOLDER, PLACEHOLDER_LIKE } from "./placeholder.ts";
import { survivesShell } from "./shell.ts";
import { mapStrings } from "./texts.ts";
import type { Vault } from "./vault.ts";

const MAX_FILE_BYTES = 16 * 2 ** 20;
/** Half an id is enough to know it by, however the rest was changed. */
const HALF_ID = 8;
const HEX_WORD = /(?<![\da-f])[\da-f]{8,20}(?![\da-f])/gi;
const UNKNOWN =
  "This call was not run: it holds a masked secret's placeholder that is unknown or altered. Read the file again and copy the placeholder exactly, brackets included, or leave that value out.";
const UNQUOTED =
  "This call was not run: the shell would alter the secret behind a placeholder in it. Put the placeholder in a quoted here-document (<<'EOF'), or use the edit or write tool.";

type Input = Record<string, unknown>;
export type Restored<Value> = { ok: true; input: Value } | { ok: false; reason: string };

function targetOf({ path }: Input, cwd: string): string {
  if (typeof path !== "string") return "";
  try {
    return readBytes(resolve(cwd, path), MAX_FILE_BYTES)?.toString() ?? "";
  } catch {
    // The tool says what is wrong with the path.
    return "";
  }
}

function holdsId(text: string, vault: Vault): boolean {
  const words = text.match(HEX_WORD);
  if (!words) return false;
  const halves = (id: string): string[] => [id.slice(0, HALF_ID), id.slice(-HALF_ID)];
  const known = new Set(vault.values().keys().flatMap(halves));
  return words.some((word) => halves(word.toLowerCase()).some((half) => known.has(half)));
}

export function restoreInput<Value extends Input>(
  vault: Vault,
  cwd: string,
  tool: string,
  given: Value,
): Restored<Value> {
  let reason: string | undefined;
  let target: string | undefined;
  function isLiteral(text: string): boolean {
    target ??= targetOf(given, cwd);
    return vault.literals.has(text) || target.includes(text);
  }

  const input = mapStrings(given, (text) => {
    const rest = text.replace(PLACEHOLDER, " ").replace(PLACEHOLDER_LIKE, (found) => {
      if (!isLiteral(found)) reason = UNKNOWN;
      return " ";
    });
    if (holdsId(rest, vault)) reason = UNKNOWN;
    return text.replace(PLACEHOLDER, (placeholder, id: string, at: number) => {
      if (isLiteral(placeholder)) return placeholder;
      const value = vault.values().get(id);
      if (value === undefined) reason = UNKNOWN;
      else if (tool === "bash" && !survivesShell(text, at, value)) reason = UNQUOTED;
      // From here on it can turn up anywhere, however ordinary a word it is.
      else if (!value.includes("\n")) vault.known.add(value, "secret");
      return value ?? placeholder;
    });
  });
  return reason ? { ok: false, reason } : { ok: true, input };
}
