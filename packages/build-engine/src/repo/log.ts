// A build's events on disk: one file a build, one line an event, only ever added to.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { messageOf, UserError } from "@pi-thrift/core";
import { parseJson } from "@pi-thrift/extension-kit";
import { check } from "@pi-thrift/extension-kit/check";
import { changeFile, readBytes } from "@pi-thrift/extension-kit/files";
import * as v from "valibot";
import { apply } from "../engine/apply.ts";
import { BuildEvent, BuildRequest } from "../engine/events.ts";
import { type Build, open } from "../engine/state.ts";

const VERSION = 1;
const MAX_LOG_BYTES = 64 * 2 ** 20;
const KEPT_LOGS = 20;
const LOG_NAME = /^build-(\d+)\.jsonl$/;
/** Losing one of these to a power cut repeats no work, so they are not worth a flush each. */
const MINOR = new Set<BuildEvent["type"]>(["used", "waited", "acted", "measured"]);
const Newer = v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) });
const Header = v.object({ version: v.literal(VERSION), ...BuildRequest.entries });

export interface Log {
  readonly build: Build;
  /** Needs the working tree's lock. The event is on disk before it takes effect. */
  record(event: BuildEvent): void;
}

function line(event: object): string {
  return `${JSON.stringify({ ...event, atMs: Date.now() })}\n`;
}

function numbers(folder: string): number[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .flatMap((name) => LOG_NAME.exec(name)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => b - a);
}

function pathOf(folder: string, number: number): string {
  return join(folder, `build-${number}.jsonl`);
}

function parseLine<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string,
  path: string,
  at: number,
): v.InferOutput<Schema> {
  const damaged = (problem: string): UserError =>
    new UserError(
      `${path} is damaged at line ${at} (${problem}). Move it away to start afresh; the build's branch keeps its commits.`,
    );
  const json = parseJson(text);
  if (json === undefined) throw damaged("it is not complete JSON");
  if (v.is(Newer, json)) {
    throw new UserError(`${path} was written by a newer pi-thrift. Update pi-thrift to use it.`);
  }
  const checked = check(schema, json);
  if (!checked.ok) throw damaged(checked.problem);
  return checked.value;
}

export function openLog(path: string): Log {
  const bytes = readBytes(path, MAX_LOG_BYTES) ?? Buffer.alloc(0);
  // A last line with no newline was cut short by a kill, and so never took effect.
  let whole = bytes.lastIndexOf("\n") + 1;
  let size = bytes.length;
  const [first = "", ...rest] = bytes.toString("utf8", 0, whole).split("\n").slice(0, -1);
  const { version: _, ...opening } = parseLine(Header, first, path, 1);
  let build = rest.reduce(
    (state, text, at) => apply(state, parseLine(BuildEvent, text, path, at + 2)),
    open(opening),
  );
  return {
    get build() {
      return build;
    },
    record(event) {
      const after = apply(build, event);
      if (after === build) return;
      const text = line(event);
      try {
        if (statSync(path).size !== size) throw new Error("another process has changed it");
        if (size > whole) truncateSync(path, whole);
        appendFileSync(path, text, { flush: !MINOR.has(event.type) });
      } catch (cause) {
        throw new UserError(`Cannot save ${path}: ${messageOf(cause)}.`, { cause });
      }
      whole += Buffer.byteLength(text);
      size = whole;
      build = after;
    },
  };
}

/** Newest first. Each is read only when it is reached. */
export function* logsIn(folder: string): Generator<Log, undefined> {
  for (const number of numbers(folder)) yield openLog(pathOf(folder, number));
}

export async function createLog(folder: string, opening: BuildRequest): Promise<Log> {
  mkdirSync(folder, { recursive: true });
  const earlier = numbers(folder);
  const path = pathOf(folder, (earlier[0] ?? 0) + 1);
  await changeFile(path, (write) => write(line({ version: VERSION, ...opening }), { fsync: true }));
  for (const number of earlier.slice(KEPT_LOGS - 1)) rmSync(pathOf(folder, number));
  return openLog(path);
}
