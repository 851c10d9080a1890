// A project too large for a small budget, and a scripted model that works through it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Admitted, Reply } from "@pi-thrift/simulator";
import { createSandbox, type Sandbox, type SandboxOptions } from "../sandbox.ts";

export const GROQ = "sim-groq/openai/gpt-oss-120b";
export const SUMMARY =
  "FOLDED: the goal is to read and mend each file in turn, starting with f0.js, and the rest remain to do.";
const FILES = 20;
const HOUR_MS = 3_600_000;

export function line(file: number, at: number): string {
  return `export const value_${file}_${at} = compute(${at * 7 + file}, "label ${at}");`;
}

export function call(name: string, input: Record<string, unknown>): Reply {
  return { toolCalls: [{ name, arguments: input }] };
}

export function read(file: number): Reply {
  return call("read", { path: `f${file}.js` });
}

/** Reads, edits and checks each file in turn: three steps a file. */
export function work(steps: number): Reply[] {
  return Array.from({ length: steps }, (_, step) => {
    const file = Math.floor(step / 3) % FILES;
    const edits = [{ oldText: line(file, 50), newText: `export const mended_${file} = true;` }];
    const check = call("bash", { command: `grep -n -C12 mended f${file}.js` });
    return [read(file), call("edit", { path: `f${file}.js`, edits }), check][step % 3] ?? {};
  });
}

export function isSummaryRequest({ tools }: Pick<Admitted, "tools">): boolean {
  return tools.length === 0;
}

export function textOf({ turns }: Pick<Admitted, "turns">): string {
  return turns.map((turn) => turn.text).join("\n");
}

export interface Scenario extends SandboxOptions {
  shaping?: Record<string, unknown>;
  /** In order, and then "Done.". Requests for a summary get `summary` instead. */
  replies?: (Reply | ((request: Admitted) => Reply | Promise<Reply>))[];
  summary?: Reply;
}

/** Each of the files is about 2,000 tokens. An hour passes with each reply, so quotas refill. */
export async function scenario(options: Scenario): Promise<Sandbox> {
  const {
    shaping = { budgets: { "sim-groq": 7000, "sim-plain": 7000 } },
    summary = { text: SUMMARY },
  } = options;
  const replies = [...(options.replies ?? [])];
  const files = Array.from({ length: FILES }, (_, file) => [
    `f${file}.js`,
    Array.from({ length: 120 }, (_, at) => line(file, at)).join("\n"),
  ]);
  const box = await createSandbox({
    extensions: ["context-shaping"],
    sharedClock: true,
    ...options,
    files: { ...Object.fromEntries(files), ...options.files },
    settings: { "context-shaping.json": shaping, ...options.settings },
  });
  box.simulator.script = (request) => {
    box.simulator.clock.advance(HOUR_MS);
    const next = isSummaryRequest(request) ? summary : (replies.shift() ?? { text: "Done." });
    return typeof next === "function" ? next(request) : next;
  };
  return box;
}

/** The data of the sandbox's custom session entries of one type. */
export function entriesOf({ agentDir }: Sandbox, type: "request" | "fold"): unknown[] {
  const folder = join(agentDir, "sessions");
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".jsonl"))
    .flatMap((file) => readFileSync(join(folder, file), "utf8").split("\n").slice(0, -1))
    .map((text) => JSON.parse(text))
    .filter((entry) => entry.customType === `context-shaping.${type}`)
    .map((entry) => entry.data);
}
