// Masks DATA_FOLDER/recordings and Pi's own source, and counts all that is masked as a false positive.
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Message } from "@mariozechner/pi-ai";
import { maskRequest } from "@pi-thrift/secrets/session";
import { countTokens } from "@pi-thrift/simulator";
import { type Row, table } from "../benchmark.ts";
import { readRecordings } from "../context-shaping/recording.ts";

const PLACEHOLDER = /.{0,60}?\[masked-secret:\w+\]/g;

function sourceOf(name: string): Message[] {
  const cwd = join(fileURLToPath(import.meta.resolve(name)), "../..");
  return globSync("{dist,docs,examples}/**/*.{js,ts,md,json}", { cwd })
    .filter((file) => !/bundle|vendor|node_modules/.test(file))
    .map((file) => ({
      role: "user",
      content: readFileSync(join(cwd, file), "utf8"),
      timestamp: 0,
    }));
}

/** What a service is sent, without signatures and images. */
function textOf({ content }: Message): string {
  if (typeof content === "string") return content;
  const texts = content.map((block) => {
    if (block.type === "toolCall") return JSON.stringify(block.arguments);
    return block.type === "thinking" ? block.thinking : block.type === "text" ? block.text : "";
  });
  return texts.join("\n");
}

async function measure(name: string, messages: Message[]): Promise<Row> {
  const agentDir = mkdtempSync(join(tmpdir(), "secrets-"));
  // This machine's own secrets are no part of the measure.
  process.env = { HOME: agentDir, PI_CODING_AGENT_DIR: agentDir };
  process.chdir(agentDir);
  const masked = (await maskRequest(undefined, messages)).messages;
  const found = masked.flatMap((message) => textOf(message).match(PLACEHOLDER) ?? []);
  process.chdir(tmpdir());
  rmSync(agentDir, { recursive: true });
  for (const place of new Set(found)) console.log(`${name}: ${place.trim()}`);
  let tokens = 0;
  for (const message of messages) tokens += await countTokens(textOf(message), "o200k");
  const rate = (found.length / tokens) * 100_000;
  return {
    measure: `${name}, ${tokens.toLocaleString("en")} tokens`,
    ours: `${found.length} masked, ${rate.toFixed(2)} per 100,000`,
    target: "under 1 per 100,000",
    met: rate < 1,
  };
}

const folder = process.argv[2];
if (!folder) {
  console.error("Usage: secrets.ts DATA_FOLDER");
  process.exit(2);
}
const recorded = readRecordings(folder).flatMap(({ messages }) => messages);
const source = ["pi-coding-agent", "pi-ai", "pi-tui"].flatMap((name) =>
  sourceOf(`@mariozechner/${name}`),
);
const rows = [await measure("Recordings", recorded), await measure("Pi's source", source)];
console.log(table(rows));
if (rows.some(({ met }) => !met)) process.exitCode = 1;
