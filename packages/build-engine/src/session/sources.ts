// The files that a brief shows.
import { readFile, stat } from "node:fs/promises";
import { relative, resolve, sep } from "node:path";
import { plainLine } from "@pi-thrift/extension-kit";
import { outline, type SourceSymbol } from "@pi-thrift/extension-kit/outline";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";

const MAX_BYTES = 2_000_000;

export interface Source {
  /** From the session's folder. */
  path: string;
  lines: string[];
  symbols: SourceSymbol[];
}

/** Undefined if there is no such file, and null for one that cannot or may not be shown. */
export type ReadSource = (path: string) => Promise<Source | undefined | null>;

export function sourceReader(
  { cwd, root }: { cwd: string; root: string },
  mayRead: (path: string) => Promise<boolean>,
): ReadSource {
  async function read(given: string): ReturnType<ReadSource> {
    for (const absolute of new Set([resolve(cwd, given), resolve(root, given)])) {
      const found = await stat(absolute).catch(() => undefined);
      if (!found) continue;
      const path = relative(cwd, absolute).split(sep).join("/");
      if (!found.isFile() || found.size > MAX_BYTES || !(await mayRead(path))) return null;
      const text = new TextDecoder().decode(await readFile(absolute));
      if (text.includes("\0")) return null;
      const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
      return { path, lines, symbols: await outline(path, text) };
    }
    return undefined;
  }
  const known = new Map<string, ReturnType<ReadSource>>();
  return (path) => {
    const source = known.get(path) ?? read(path);
    known.set(path, source);
    return source;
  };
}

/** In the file's order. Where not all fit, those of most `worth` stay, and then the outermost. */
export function outlineText(
  symbols: SourceSymbol[],
  tokens: number,
  worth: (symbol: SourceSymbol) => number,
): string {
  const lineOf = ({ line, endLine, depth, name }: SourceSymbol): string =>
    `${" ".repeat(depth)}${line}${endLine > line ? `-${endLine}` : ""} ${plainLine(name, 80)}`;
  const ranked = symbols
    .map((symbol) => ({ symbol, worth: worth(symbol) }))
    .sort((a, b) => b.worth - a.worth || a.symbol.depth - b.symbol.depth);
  let room = tokens - 10;
  const kept = new Set<SourceSymbol>();
  for (const { symbol } of ranked) {
    room -= cautiousTokens(`${lineOf(symbol)}\n`);
    if (room >= 0) kept.add(symbol);
  }
  const lines = symbols.filter((symbol) => kept.has(symbol)).map(lineOf);
  const more = symbols.length - kept.size;
  return [...lines, ...(more > 0 && kept.size > 0 ? [`and ${more} more`] : [])].join("\n");
}
