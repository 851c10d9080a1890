// A sandbox with everything on, whose inputs are `times` the usual size.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, EXTENSIONS, PI_CLI, PROBE, type Sandbox } from "@pi-thrift/e2e";
import { bash, type Job, scriptedBuild } from "@pi-thrift/e2e/build-engine/script";
import { seededRandom } from "@pi-thrift/simulator";

// Ten times this diff is near the most that the judge takes.
const USUAL = { models: 500, members: 10, messages: 1000, steps: 10, diffBytes: 50_000 };

// Pi's own manual is prose and code that nothing here was tuned to.
const CORPUS = readFileSync(join(PI_CLI, "../../../docs/extensions.md"), "utf8");

function excerpt(random: () => number, longest: number): string {
  const start = Math.floor(random() * (CORPUS.length - longest));
  return CORPUS.slice(start, start + 20 + random() ** 3 * longest).toWellFormed();
}

/** A session file: a user's message, then four tool calls with results, then a reply, repeated. */
export function conversation(times: number, cwd: string): string {
  const random = seededRandom("conversation");
  const timestamp = new Date(0).toISOString();
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
  const usage = { ...cost, totalTokens: 0, cost };
  const author = {
    role: "assistant",
    api: "openai-completions",
    provider: "sim-plain",
    model: "a",
    usage,
  };
  const text = (longest: number): object[] => [{ type: "text", text: excerpt(random, longest) }];

  function message(at: number): object {
    const place = at % 10;
    if (place === 0) return { role: "user", content: text(300) };
    if (place === 9) return { ...author, content: text(600), stopReason: "stop" };
    const name = place < 5 ? "read" : "bash";
    if (place % 2 === 0) {
      return {
        role: "toolResult",
        toolCallId: `c${at - 1}`,
        toolName: name,
        content: text(4000),
        isError: false,
      };
    }
    const path = `src/part${Math.floor(random() * 200)}.ts`;
    const call = {
      type: "toolCall",
      id: `c${at}`,
      name,
      arguments: place < 5 ? { path } : { command: `cat ${path}` },
    };
    return { ...author, content: [call], stopReason: "toolUse" };
  }

  const entries = Array.from({ length: USUAL.messages * times }, (_, at) => ({
    type: "message",
    id: `m${at}`,
    parentId: at > 0 ? `m${at - 1}` : null,
    timestamp,
    message: { ...message(at), timestamp: at },
  }));
  const header = { type: "session", version: 3, id: crypto.randomUUID(), timestamp, cwd };
  return [header, ...entries].map((entry) => `${JSON.stringify(entry)}\n`).join("");
}

function job(steps: number, diffBytes: number): Job {
  const titles = Array.from({ length: steps }, (_, at) => `Write part ${at}`);
  const lines = Math.round(diffBytes / steps / 50);
  const write = (at: number): string =>
    `seq -f 'export const part${at}_%06g = "a line of the diff.";' ${lines} > part${at}.js`;
  return {
    plan: {
      title: "Many parts",
      requirements: [{ id: "R1", text: "Write the parts" }],
      phases: Array.from({ length: steps / 10 }, (_, phase) => ({
        title: `Phase ${phase}`,
        steps: titles
          .slice(phase * 10, phase * 10 + 10)
          .map((title) => ({ title, detail: "One file.", serves: ["R1"], check: "It is there" })),
      })),
      gates: [],
      assumptions: [],
      manual: [],
    },
    steps: Object.fromEntries(titles.map((title, at) => [title, [bash(write(at))]])),
    requirements: [{ text: "Write the parts", evidence: "export const part" }],
  };
}

export async function createWorld(times: number): Promise<Sandbox> {
  const ids = Array.from(
    { length: USUAL.models * times },
    (_, at) => `lab${at % 37}/model-${at}:free`,
  );
  const members = ids.slice(0, USUAL.members * times).map((id) => `free-kilo/${id}`);
  const box = await createSandbox({
    extensions: [...EXTENSIONS, PROBE],
    files: { "README.md": "# Parts\n" },
    script: scriptedBuild(job(USUAL.steps * times, USUAL.diffBytes * times)),
    settings: {
      "free-pool.json": { pools: { auto: { enabled: true, members } } },
      "context-shaping.json": { budgets: { "free-kilo": 32_000 } },
      "build-engine.json": { ask: false, gates: ["true"] },
    },
  });
  const { kilo } = box.simulator.services;
  kilo.models = ids.map((id) => ({
    id,
    contextWindow: 131_072,
    maxTokens: 16_384,
    thinkingModes: ["low", "high"],
  }));
  kilo.hourly.limit = Number.POSITIVE_INFINITY;
  return box;
}
