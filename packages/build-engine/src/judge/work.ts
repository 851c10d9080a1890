// The work under review, and what is read of it from git. No working tree is looked at.
import { posix } from "node:path";
import { plainLine } from "@pi-thrift/extension-kit";
import { findSymbol, outline } from "@pi-thrift/extension-kit/outline";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { clip } from "../clip.ts";
import type { GateResult } from "../engine/events.ts";
import { fileAt } from "../repo/diff.ts";
import type { Repo } from "../repo/git.ts";
import type { JudgeClient } from "./client.ts";

/** In the order that Pi looks for them, and then what people write for each other. */
const CONVENTIONS = ["AGENTS.md", "CLAUDE.md", "CONVENTIONS.md"];

export interface Commits {
  repo: Pick<Repo, "root" | "env">;
  /** Where Pi was started, from the top of the working tree: "" or "packages/web/". */
  folder: string;
  from: string;
  to: string;
}

export interface Work extends Commits {
  request: string;
  gates: GateResult[];
  /** Changes to tests and gates, from `measureChanges`. */
  warnings: string[];
}

/** Each folder's file, nearest first. From before the work, which so cannot set its own rules. */
export async function conventionsOf({ repo, folder, from }: Commits): Promise<string> {
  const folders = folder.split("/").map((_, at, names) => names.slice(0, at).join("/"));
  const texts = await Promise.all(
    folders.toReversed().map(async (each) => {
      const paths = CONVENTIONS.map((name) => posix.join(each, name));
      return (await Promise.all(paths.map((path) => fileAt(repo, from, path)))).find(Boolean);
    }),
  );
  return texts.filter(Boolean).join("\n\n").trim();
}

/** `wanted` is a path, perhaps with ":LINE-LINE" or ":symbol". */
export async function requestedFile(
  { repo, folder, to }: Commits,
  wanted: string,
  { mask, tokens }: Pick<JudgeClient, "mask" | "tokens">,
): Promise<string> {
  const [, name = "", place = ""] = /^([^:]*):?(.*)$/.exec(wanted) ?? [];
  const path = posix.normalize(name);
  const whole = path.startsWith("..")
    ? undefined
    : ((await fileAt(repo, to, path)) ?? (await fileAt(repo, to, folder + path)));
  if (whole === undefined || whole.includes("\0"))
    return `@@ ${plainLine(wanted, 100)} is not a text file of this commit @@`;
  const text = await mask(whole);
  const lines = text.split("\n");
  const symbols = await outline(path, text);
  const [, start, end] = /^(\d+)(?:-(\d+))?$/.exec(place) ?? [];
  const symbol = place && !start ? findSymbol(symbols, place) : undefined;
  const first = Math.max(1, Number(start ?? symbol?.line ?? 1));
  const last = Number(end ?? symbol?.endLine ?? lines.length);
  const rows = lines.slice(first - 1, last).map((line) => ` ${line}`);
  const shown = [`file ${path}`, `@@ from line ${first} of ${lines.length} @@`, ...rows].join("\n");
  if (cautiousTokens(shown) <= tokens || place) return clip(shown, tokens);
  const places = symbols.map(({ name, line, endLine }) => `${name} ${line}-${endLine}`);
  const index = clip(`@@ too long; it has ${places.join(", ")} @@`, tokens / 3);
  return `${clip(shown, tokens - cautiousTokens(index) - 1)}\n${index}`;
}
