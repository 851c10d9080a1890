// `npm run replay -- [--budget TOKENS]… SESSION…`: what context shaping would have sent for each
// request of some Pi sessions, beside a pinning window. Nothing is sent anywhere.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { table } from "../benchmark.ts";
import { BUDGETS, qualityRows } from "./quality.ts";
import { readRecording } from "./recording.ts";
import { speedRows } from "./speed.ts";

const USAGE = "Usage: npm run replay -- [--budget TOKENS]... SESSION.jsonl...";
const MIN_BUDGET = 2000;

async function replay(): Promise<string> {
  const { values, positionals } = parseArgs({
    options: { budget: { type: "string", multiple: true }, help: { type: "boolean", short: "h" } },
    allowPositionals: true,
  });
  if (values.help) return USAGE;
  if (positionals.length === 0) throw new Error("Name at least one session file.");
  const budgets = values.budget?.map(Number) ?? BUDGETS;
  if (!budgets.every((budget) => Number.isInteger(budget) && budget >= MIN_BUDGET)) {
    throw new Error(`A budget is a whole number of tokens, ${MIN_BUDGET} or more.`);
  }
  const recordings = positionals.map((path) =>
    readRecording(resolve(process.env.INIT_CWD ?? "", path)),
  );
  const replies = recordings.flatMap(({ messages }) =>
    messages.filter(({ role }) => role === "assistant"),
  );
  if (replies.length === 0) throw new Error("There is no reply to replay in those files.");
  const speed = await speedRows(recordings, budgets);
  return table([...(await qualityRows(recordings, { budgets, targets: true })), ...speed]);
}

try {
  console.log(await replay());
} catch (error) {
  console.error(`${plainLine(messageOf(error))}\n${USAGE}`);
  process.exitCode = 2;
}
