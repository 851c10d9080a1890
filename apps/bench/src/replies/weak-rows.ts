// Plays one row of weak-replies.jsonl as the first member of a pool, in the real Pi.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Message } from "@mariozechner/pi-ai";
import { ON_POOL, pooled } from "@pi-thrift/e2e/free-pool/pooled";
import type { Fault } from "@pi-thrift/simulator";

const NOTES = "alpha\nbeta\n";
const HEALTHY = "The second member answers.";
/** More than this from the first member is a loop that nothing stopped. */
const MAX_REQUESTS = 6;

interface Call {
  name: string;
  arguments: object;
}

export interface WeakRow extends Omit<Fault & { kind: "deltas" }, "kind"> {
  id: string;
  kind: string;
  status?: number;
  body?: string;
  repeat?: boolean;
  pool?: object;
  padPrompt?: number;
  expect: { call?: Call; also?: Call; text?: string; failover?: boolean; orToolError?: boolean };
}

function faultOf(row: WeakRow): Fault {
  const { status, body = "" } = row;
  if (!status) return { ...row, kind: "deltas" };
  const type = /^(event|data):/.test(body) ? "text/event-stream" : "application/json";
  return { kind: "refuse", with: { status, body, headers: { "content-type": type } } };
}

/** What went wrong, or undefined if the row came out as it should. */
export async function playRow(row: WeakRow): Promise<string | undefined> {
  await using box = await pooled(row.pool ?? {}, { files: { "notes.txt": NOTES } });
  const { calls } = box.simulator;
  box.simulator.script = ({ model }) => {
    if (model !== "a") return HEALTHY;
    const faulty = calls.length === 1 || (row.repeat && calls.length <= MAX_REQUESTS);
    return faulty ? { fault: faultOf(row) } : "Done.";
  };
  const padding = Array.from({ length: row.padPrompt ?? 0 }, () => "word").join(" ");
  const pi = await box.rpc(...ON_POOL);
  const events = await pi.prompt(`Work on notes.txt. ${padding}`);
  const messages = events.flatMap(({ type, message }) =>
    type === "message_end" ? [message as Message] : [],
  );
  const replies = messages.filter((each) => each.role === "assistant");
  const results = messages.filter((each) => each.role === "toolResult");
  const said = replies
    .at(-1)
    ?.content.map((block) => (block.type === "text" ? block.text : ""))
    .join("");
  const untouched =
    !existsSync(join(box.project, "out.txt")) &&
    readFileSync(join(box.project, "notes.txt"), "utf8") === NOTES;
  const made = (replies[0]?.content ?? []).flatMap((block) =>
    block.type === "toolCall" ? [{ name: block.name, arguments: block.arguments }] : [],
  );
  const models = calls.map(({ model }) => model).join("");
  const { call, also, text, orToolError } = row.expect;
  const ran = results.every(({ isError }) => !isError) && results.length === made.length;
  const refused = orToolError && results[0]?.isError;
  const right = call
    ? isDeepStrictEqual(made, also ? [call, also] : [call]) && ran && models === "aa"
    : untouched &&
      (text === undefined ? said === HEALTHY || refused : said === text && models === "a");
  return right ? undefined : JSON.stringify({ models, made, said, untouched });
}
