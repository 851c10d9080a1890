// The planner's map: the files and their sizes, and what is in those nearest the request.
import { posix } from "node:path";
import { plainLine } from "@pi-thrift/extension-kit";
import { symbolAround } from "@pi-thrift/extension-kit/outline";
import { runProgram } from "@pi-thrift/extension-kit/run-program";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { clip } from "../clip.ts";
import { outlineText, type ReadSource, type Source } from "./sources.ts";

const MAX_TERMS = 16;
const NEAREST_FILES = 8;
const LEAST_SHARE_TOKENS = 150;
const MAX_WHOLE_TOKENS = 1_000;
const SEARCH_LIMITS = { timeoutMs: 10_000, maxBytes: 32 * 2 ** 20 };
const COMMON = new Set(
  "the and for that with this from when then than should must not add new make use all any each are has have its can will into also only out one two but does now please they them there which what where".split(
    " ",
  ),
);
const GENERATED = /(\.lock|-lock\.\w+|\.min\.\w+|\.map|\.snap|\.svg|\.sum)$|(^|\/)\.env/;
/** It speaks of everything, and shows nothing of today's code. */
const HISTORY = /(^|\/)(changelog|changes|history|news)(\.(md|txt|rst))?$/i;
const IMPORT = /^(import|from|use|using|#include) /;
const PROSE = /\.(mdx?|txt|rst|json|html)$/i;

type Where = { cwd: string; env: NodeJS.ProcessEnv; signal: AbortSignal };

export interface RepoMap {
  /** Nearest first. `lines` is missing for a file that is not text. */
  files: { path: string; lines?: number }[];
  nearest: Source[];
  /** The request's words, by how well each tells one file from another. */
  weights: Map<string, number>;
  /** The manifest's checking scripts, from which gates are chosen. */
  scripts: string;
}

/** A search that fails or takes too long only makes the map poorer. */
async function git(where: Where, args: string[]): Promise<string> {
  return (await runProgram(["git", ...args], { ...where, ...SEARCH_LIMITS })).stdout;
}

/** Each path, with what git printed for it. */
async function grep(where: Where, args: string[]): Promise<RegExpStringIterator<RegExpExecArray>> {
  const plain = ["--no-color", "--no-full-name", "--no-line-number", "--no-column", "-IFz"];
  return (await git(where, ["grep", ...plain, ...args])).matchAll(/([^\0]+)\0(.*)\n/g);
}

async function countLines(where: Where): Promise<Map<string, number>> {
  const found = await grep(where, ["-ce", ""]);
  return new Map(found.map(([, path = "", lines]) => [path, Number(lines)]));
}

/** For each term, how often each file holds it. */
async function countTerms(where: Where, terms: string[]): Promise<Map<string, number>[]> {
  const counts = terms.map(() => new Map<string, number>());
  const patterns = terms.flatMap((term) => ["-e", term]);
  const found = terms.length > 0 ? await grep(where, ["-io", ...patterns]) : [];
  for (const [, path = "", match = ""] of found) {
    const text = match.toLowerCase();
    for (const [at, term] of terms.entries())
      if (text.includes(term)) counts[at]?.set(path, (counts[at].get(path) ?? 0) + 1);
  }
  return counts;
}

/** Those that look like code come first. */
function termsOf(request: string): string[] {
  const words = [...new Set(request.match(/[\p{L}_][\p{L}\p{N}_.-]+[\p{L}\p{N}]/gu))];
  const isCode = (word: string): number => Number(/.[\p{Lu}_.]/u.test(word));
  const terms = words
    .sort((a, b) => isCode(b) - isCode(a))
    .flatMap((word) => [word, ...word.split(".").filter((part) => part.length > 3)])
    .map((word) => word.toLowerCase())
    .filter((word) => !COMMON.has(word))
    .map((word) => word.replace(/(?<=^\p{L}{4,})(ing|ed|ies|s|y)$/u, ""));
  return [...new Set(terms)].slice(0, MAX_TERMS);
}

function scriptsIn(manifest: Source | undefined | null): string {
  const block = /"scripts"\s*:\s*\{((?:\s*"(?:[^"\\]|\\.)*"\s*[:,]?)*)/;
  const listed = block.exec(manifest?.lines.join("\n") ?? "")?.[1] ?? "";
  const scripts = listed.match(/"[^"]*"\s*:\s*"(?:[^"\\]|\\.)*"/g) ?? [];
  const checks = scripts.filter((it) => /^"[^"]*(test|lint|type|check|build)/.test(it));
  return plainLine(checks.map((it) => plainLine(it, 120)).join(", "), 600);
}

export async function mapRepo(where: Where, request: string, read: ReadSource): Promise<RepoMap> {
  const terms = termsOf(request);
  const [listed, sizes, counts] = await Promise.all([
    git(where, ["ls-files", "-z"]),
    countLines(where),
    countTerms(where, terms),
  ]);
  const paths = listed.split("\0").filter(Boolean);
  const rarity = (files = 0): number => Math.log(1 + paths.length / (1 + files));
  const weights = new Map(terms.map((term, at) => [term, rarity(counts[at]?.size)]));
  const spoken = new Set(request.match(/[\w@./-]*\w/g));
  function nearness(path: string): number {
    if (spoken.has(path) || spoken.has(posix.basename(path))) return 1000;
    if (GENERATED.test(path) || HISTORY.test(path)) return 0;
    const name = path.toLowerCase();
    // A long file holds most words somewhere.
    const damping = 1 + (sizes.get(path) ?? 0) / 500;
    const scores = terms.map((term, at) => {
      const count = counts[at]?.get(path) ?? 0;
      const score = (2 * count) / (count + damping) + 2 * Number(name.includes(term));
      return score * (weights.get(term) ?? 0);
    });
    return (
      scores.reduce((a, b) => a + b, 0) * (PROSE.test(path) || /test|spec/.test(name) ? 0.6 : 1)
    );
  }
  const files = paths
    .map((path) => ({ path, lines: sizes.get(path), score: nearness(path) }))
    .sort((a, b) => b.score - a.score || a.path.split("/").length - b.path.split("/").length);
  const nearest: Source[] = [];
  const candidates = files.filter(({ path, lines }) => lines && !GENERATED.test(path));
  for (const { path, score } of candidates.slice(0, NEAREST_FILES)) {
    const source = (score > 0 || candidates.length <= NEAREST_FILES) && (await read(path));
    if (source) nearest.push(source);
  }
  return { files, nearest, weights, scripts: scriptsIn(await read("package.json")) };
}

/** A line a folder, nearest first. Those that do not fit are counted under their top folder. */
function listFiles({ files }: RepoMap, tokens: number): string {
  // The top folder shows how the project is built and tested.
  const folders = [...Map.groupBy(files, ({ path }) => posix.dirname(path))].sort(
    ([a], [b]) => Number(b === ".") - Number(a === "."),
  );
  const entry = ({ path, lines }: RepoMap["files"][number]): string =>
    `${plainLine(posix.basename(path))}${lines ? ` ${lines}` : ""}`;
  const lineOf = ([folder, held]: (typeof folders)[number], each: number): string => {
    const most = folder === "." ? Math.max(each, 20) : each;
    const more = held.length > most ? [`${held.length - most} more`] : [];
    return `${folder}/: ${[...held.slice(0, most).map(entry), ...more].join(", ")}`;
  };
  for (const most of [200, 40, 20, 10, 5]) {
    const text = folders.map((folder) => lineOf(folder, most)).join("\n");
    if (cautiousTokens(text) <= tokens) return text;
  }
  let room = tokens * 0.75;
  const lines = folders.map((folder) => lineOf(folder, 5));
  const shown = lines.filter((line) => {
    room -= cautiousTokens(`${line}\n`);
    return room >= 0;
  });
  const rest = folders.slice(shown.length).flatMap(([, held]) => held);
  const tops = [...Map.groupBy(rest, ({ path }) => posix.dirname(path).split("/")[0])];
  const counted = tops.map(([top, held]) => `${held.length} in ${top}/`);
  return clip([...shown, `Not listed: ${counted.join(", ")}`].join("\n"), tokens);
}

function describeFile(source: Source, { weights }: RepoMap, tokens: number): string {
  const { path, lines, symbols } = source;
  const whole = `### ${path} (whole)\n${lines.join("\n")}`;
  if (cautiousTokens(whole) <= Math.min(tokens, MAX_WHOLE_TOKENS)) return whole;
  const worthOf = (text: string): number => {
    const lower = text.toLowerCase();
    return [...weights].reduce(
      (sum, [term, weight]) => sum + (lower.includes(term) ? weight : 0),
      0,
    );
  };
  const hits = lines
    .map((text, at) => ({ text, line: at + 1, worth: worthOf(text) }))
    .filter(({ worth, text }) => worth > 0 && !IMPORT.test(text))
    .sort((a, b) => b.worth - a.worth);
  const holders = new Map(
    hits
      .slice(0, 50)
      .toReversed()
      .map((hit) => [symbolAround(symbols, hit.line), hit.worth]),
  );
  const heading = `### ${path} (${lines.length} lines)`;
  let room = tokens - cautiousTokens(heading) - 2;
  const outlined = outlineText(
    symbols.filter(({ line, endLine, name }) => endLine > line || worthOf(name) > 0),
    room * 0.6,
    (it) => worthOf(it.name) + (holders.get(it) ?? 0),
  );
  room -= cautiousTokens(outlined);
  const quoted = hits
    .slice(0, 12)
    .map(({ text, line }) => ({ line, text: `${line}: ${plainLine(text, 120)}` }))
    .filter(({ text }) => {
      room -= cautiousTokens(`${text}\n`);
      return room >= 0;
    })
    .sort((a, b) => a.line - b.line);
  return [heading, outlined, ...quoted.map(({ text }) => text)].filter(Boolean).join("\n");
}

export function mapText(map: RepoMap, tokens: number): string {
  const scripts = map.scripts && clip(`package.json's scripts: ${map.scripts}`, tokens / 6);
  const parts = [listFiles(map, tokens * (map.nearest.length > 0 ? 0.3 : 0.8)), scripts];
  let room = tokens - cautiousTokens(parts.join("\n"));
  for (const [at, source] of map.nearest.entries()) {
    // The nearer a file, the larger its share.
    const share = Math.max(LEAST_SHARE_TOKENS, room / Math.min(3, map.nearest.length - at));
    if (share > room) break;
    const text = describeFile(source, map, share);
    parts.push(text);
    room -= cautiousTokens(text) + 1;
  }
  return parts.filter(Boolean).join("\n");
}
