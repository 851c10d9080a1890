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
import { isOver } from "../engine/next.ts";
import { type Build, open } from "../engine/state.ts";
import { EventV1, migrate } from "../engine/version-1.ts";

const VERSION = 2;
const MAX_LOG_BYTES = 64 * 2 ** 20;
const KEPT_LOGS = 20;
const LOG_NAME = /^build-(\d+)\.jsonl$/;
/** Losing one of these to a power cut repeats no work, so they are not worth a flush each. */
const MINOR = new Set<BuildEvent["type"]>(["used", "waited", "saved", "published", "measured"]);
const Newer = v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) });
const Header = v.object({ version: v.picklist([1, VERSION]), ...BuildRequest.entries });
/** In a log that version 1 began, the events after this line are version 2's. */
const MIGRATED = `{"version":${VERSION},"type":"migrated"}`;

export interface Log {
  readonly build: Build;
  /** Needs the build's lock. The event is on disk before it takes effect. */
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

export function openLog(folder: string, number: number): Log {
  const path = pathOf(folder, number);
  const bytes = readBytes(path, MAX_LOG_BYTES) ?? Buffer.alloc(0);
  // A last line with no newline was cut short by a kill, and so never took effect.
  let whole = bytes.lastIndexOf("\n") + 1;
  let size = bytes.length;
  const [first = "", ...rest] = bytes.toString("utf8", 0, whole).split("\n").slice(0, -1);
  const { version, ...opening } = parseLine(Header, first, path, 1);
  let isMigrated = version === VERSION || rest.includes(MIGRATED);
  const oldCount = isMigrated ? rest.indexOf(MIGRATED) : rest.length;
  let build = open(opening, number);
  if (version === 1) {
    const old = rest.slice(0, oldCount).map((text, at) => parseLine(EventV1, text, path, at + 2));
    build = migrate(build, old);
  }
  for (const [at, text] of rest.entries()) {
    if (at > oldCount) build = apply(build, parseLine(BuildEvent, text, path, at + 2));
  }
  return {
    get build() {
      return build;
    },
    record(event) {
      const after = apply(build, event);
      if (after === build) return;
      const text = (isMigrated ? "" : `${MIGRATED}\n`) + line(event);
      try {
        if (statSync(path).size !== size) throw new Error("another process has changed it");
        if (size > whole) truncateSync(path, whole);
        appendFileSync(path, text, { flush: !MINOR.has(event.type) });
      } catch (cause) {
        throw new UserError(`Cannot save ${path}: ${messageOf(cause)}.`, { cause });
      }
      whole += Buffer.byteLength(text);
      size = whole;
      isMigrated = true;
      build = after;
    },
  };
}

/** Newest first. One that cannot be read is named in `problems`, and hides no other. */
export function buildsIn(folder: string): { builds: Build[]; problems: string[] } {
  const builds: Build[] = [];
  const problems: string[] = [];
  for (const number of numbers(folder)) {
    try {
      builds.push(openLog(folder, number).build);
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  return { builds, problems };
}

export async function createLog(folder: string, opening: BuildRequest): Promise<Log> {
  mkdirSync(folder, { recursive: true });
  for (;;) {
    const number = (numbers(folder)[0] ?? 0) + 1;
    const path = pathOf(folder, number);
    const isOurs = await changeFile(path, (write) => {
      // Another Pi may have taken the number.
      if (existsSync(path)) return false;
      write(line({ version: VERSION, ...opening }), { fsync: true });
      return true;
    });
    if (isOurs) return openLog(folder, number);
  }
}

/** Removes the logs of all but the latest builds that have ended, and gives those builds. */
export function pruneLogs(folder: string, builds: Build[]): Build[] {
  const old = builds.slice(KEPT_LOGS - 1).filter(isOver);
  for (const { number } of old) rmSync(pathOf(folder, number), { force: true });
  return old;
}
