// Settings as people write them: JSON with comments, trailing commas, a byte-order mark and CRLF.
import {
  applyEdits,
  getNodeValue,
  type JSONPath,
  modify,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type { Checked } from "./check.ts";
import { plainLine } from "./text.ts";

/** Sets the value at a path of keys, where `undefined` removes it; or rewrites the text itself. */
export type Edit = { path: JSONPath; value: unknown } | ((text: string) => string);

const BOM = "\uFEFF";
// Schemas pass over these names in silence, so a setting under one would be lost.
const RESERVED_KEYS = new Set(["__proto__", "constructor", "prototype"]);

/** A file with nothing but comments and space is an empty object. */
export function parseJsonc(source: string): Checked<unknown> {
  const text = source.replace(BOM, " ");
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const at = (offset: number): string => `line ${text.slice(0, offset).split(/\r\n?|\n/).length}`;
  const [error] = errors;
  if (error) {
    const words = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    const found = text.slice(error.offset, error.offset + Math.min(error.length, 20));
    return { ok: false, problem: `${at(error.offset)}: ${words.toLowerCase()}${quoted(found)}` };
  }
  if (!tree) return { ok: true, value: {} };
  const lost = findLostKey(tree);
  if (!lost) return { ok: true, value: getNodeValue(tree) };
  const why = RESERVED_KEYS.has(lost.value) ? "cannot be used as a key" : "appears twice";
  return { ok: false, problem: `${at(lost.offset)}: "${plainLine(lost.value, 60)}" ${why}` };
}

/** Shows the text at fault, with characters that look like others spelled out. */
function quoted(found: string): string {
  const spell = (char: string): string =>
    `<U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;
  return found ? ` at ${found.replace(/[^ -~]/gu, spell)}` : "";
}

function findLostKey(node: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === "property" ? child.children?.[0] : undefined;
    if (key && (seen.has(key.value) || RESERVED_KEYS.has(key.value))) return key;
    seen.add(key?.value);
    const inner = findLostKey(child);
    if (inner) return inner;
  }
  return undefined;
}

/** Applies edits, keeping the comments around them, the line ends and the byte-order mark. */
export function editJsonc(source: string, edits: Edit[]): string {
  const bom = source.startsWith(BOM) ? BOM : "";
  let text = source.slice(bom.length);
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  if (!parseTree(text)) text = `${text}${text.trim() ? eol : ""}{}${eol}`;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { eol, insertSpaces: indent[0] === " ", tabSize: indent.length };
  for (const edit of edits) {
    if (typeof edit === "function") text = edit(text);
    else text = applyEdits(text, modify(text, edit.path, edit.value, { formattingOptions }));
  }
  return bom + text;
}
