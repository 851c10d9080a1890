// The time that masking adds to a request, as a conversation grows by a turn at a time.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Message } from "@mariozechner/pi-ai";
import { type ExtensionContext, SessionManager } from "@mariozechner/pi-coding-agent";
import { createSandbox } from "@pi-thrift/e2e";
import { plantSecrets, SECRETS } from "@pi-thrift/e2e/planted-secrets";
import { maskRequest } from "@pi-thrift/secrets/session";
import { countTokens } from "@pi-thrift/simulator";
import { type Benchmark, median, ms, percentile, type Row } from "../benchmark.ts";
import { generateRecording } from "../context-shaping/generated.ts";
import { readRecordings } from "../context-shaping/recording.ts";

const WARM_UP = 50;
const REQUESTS = 300;
const PASSES = 5;
const FOLDERS = 200;

/** The session holds all the messages so far, and each request the newest `tokens` of them. */
async function timeRequests(messages: Message[], tokens: number): Promise<number[]> {
  const files = Array.from({ length: FOLDERS }, (_, at) => [`src/m${at}/index.ts`, ""]);
  await using box = await createSandbox({ files: Object.fromEntries(files) });
  plantSecrets(box);
  const before = { ...process.env };
  Object.assign(process.env, box.env);
  using _restore = {
    [Symbol.dispose]() {
      for (const name of Object.keys(box.env)) delete process.env[name];
      Object.assign(process.env, before);
    },
  };
  const sessionManager = SessionManager.inMemory(box.project);
  const ctx = { cwd: box.project, sessionManager, hasUI: true, ui: { notify() {} } };
  const content = readFileSync(join(box.project, ".env"), "utf8");
  const dotEnv: Message = { role: "user", content, timestamp: 0 };

  const window: { message: Message; size: number }[] = [];
  const times: number[] = [];
  let [held, full] = [0, false];
  for (const message of messages) {
    sessionManager.appendMessage(message);
    const size = await countTokens(JSON.stringify(message.content), "o200k");
    window.push({ message, size });
    for (held += size; held - (window[0]?.size ?? 0) >= tokens; full = true)
      held -= window.shift()?.size ?? 0;
    if (!full || message.role === "assistant") continue;
    // Pi hands each request a deep copy.
    const request = structuredClone([dotEnv, ...window.map((each) => each.message)]);
    const start = performance.now();
    const masked = await maskRequest(ctx as unknown as ExtensionContext, request);
    times.push(performance.now() - start);
    if (JSON.stringify(masked.messages[0]).includes(SECRETS.dotEnv)) throw new Error("A leak.");
    if (times.length === WARM_UP + REQUESTS) return times.slice(WARM_UP);
  }
  throw new Error("The conversation is too short.");
}

const run: Benchmark = async ({ data }) => {
  const recordings = data ? readRecordings(data) : [generateRecording(1, 2000)];
  const messages = recordings.flatMap((each) => each.messages);
  const usual = await timeRequests(messages, 32_000);
  const again: number[][] = [];
  for (let pass = 1; pass < PASSES; pass++) again.push(await timeRequests(messages, 32_000));
  // Other programs only ever add time. So does garbage collection, which this leaves out too.
  const best = usual.map((time, at) => Math.min(time, ...again.map((pass) => pass[at] ?? time)));
  const large = await timeRequests(messages, 320_000);
  const warm = percentile(usual, 0.99);
  const growth = (name: string, of: (times: number[]) => number): Row => {
    const [ours, baseline] = [of(large), of(usual)];
    const ratio = ours / baseline;
    const measure = `320K tokens against 32K, ${name}`;
    return {
      measure,
      ours: ms(ours),
      baseline: ms(baseline),
      ratio,
      target: "at most 10×",
      met: ratio <= 10,
    };
  };
  return [
    {
      measure: "32K tokens, 99th percentile",
      ours: ms(warm),
      target: "at most 2 ms",
      met: warm <= 2,
    },
    {
      measure: `The same, each request at its best of ${PASSES}`,
      ours: ms(percentile(best, 0.99)),
    },
    growth("median", median),
    growth("99th percentile", (times) => percentile(times, 0.99)),
  ];
};

export default run;
