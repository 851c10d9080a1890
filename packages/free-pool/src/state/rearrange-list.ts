// Rewrites a list in a settings file so that each comment stays with its item. jsonc-parser's own
// edits delete the comments beside an item that is removed.
import { findNodeAtLocation, parseTree } from "jsonc-parser";

/** An item's present index, or a new item. */
export type ListPlace = number | { value: unknown };

interface Entry {
  above: string[];
  text: string;
  beside: string[];
}

/** Between items there is only space, a comma and comments. */
function commentsIn(gap: string): { sameLine: string[]; below: string[] } {
  const found = [...gap.matchAll(/\/\/[^\r\n]*|\/\*[\s\S]*?\*\//g)];
  const lineEnd = gap.search(/\n|$/);
  return {
    sameLine: found.filter(({ index }) => index < lineEnd).map(([comment]) => comment),
    below: found.filter(({ index }) => index >= lineEnd).map(([comment]) => comment),
  };
}

/** The comments of items that are left out are kept, at the end of the list. */
export function rearrangeList(text: string, path: string[], order: ListPlace[]): string {
  const root = parseTree(text);
  const list = root && findNodeAtLocation(root, path);
  if (!list?.children) return text;
  const end = list.offset + list.length - 1;
  const starts = [...list.children.map(({ offset }) => offset), end];
  const opening = commentsIn(text.slice(list.offset + 1, starts[0]));
  let above = opening.below;
  const entries = list.children.map(({ offset, length }, at): Entry => {
    const { sameLine, below } = commentsIn(text.slice(offset + length, starts[at + 1]));
    const entry = { above, text: text.slice(offset, offset + length), beside: sameLine };
    above = below;
    return entry;
  });
  const kept = order.flatMap((place): Entry | Entry[] =>
    typeof place === "number"
      ? (entries[place] ?? [])
      : { above: [], text: JSON.stringify(place.value), beside: [] },
  );
  const orphans = entries
    .filter((_, at) => !order.includes(at))
    .flatMap((entry) => [...entry.above, ...entry.beside]);
  const rows = kept.flatMap((entry, at) => [
    ...entry.above,
    [`${entry.text}${at < kept.length - 1 ? "," : ""}`, ...entry.beside].join(" "),
  ]);
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", list.offset) + 1))?.[0] ?? "";
  const inner = outer + (/^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ");
  const body = [...rows, ...orphans, ...above].map((row) => `${eol}${inner}${row}`).join("");
  const head = ["[", ...opening.sameLine].join(" ");
  return `${text.slice(0, list.offset)}${head}${body}${eol}${outer}${text.slice(end)}`;
}
