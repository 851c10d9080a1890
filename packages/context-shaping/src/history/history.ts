// A conversation as turns that can be kept or dropped whole without making it invalid.
// Pi hands over a fresh copy for each request. Reading it against the last one gives unchanged
// turns their identity back, so all that was worked out about them still holds.
import type { AssistantMessage, Message, ToolCall, ToolResultMessage } from "@mariozechner/pi-ai";
import { isShellTool } from "@pi-thrift/extension-kit/pi/tools";
import { actionOf, type ToolAction } from "./actions.ts";
import { cleanOutput } from "./clean-output.ts";
import { afterTurn, type KnownFiles } from "./known-files.ts";
import { type Part, type PartKind, partOf, withText } from "./part.ts";

/** A message in the user's role, or a reply with one result for each of its calls. */
export interface Turn {
  index: number;
  /** Where it starts in `TurnHistory.messages`. */
  start: number;
  lead: Part;
  actions: ToolAction[];
  /** The lead and the results. */
  parts: Part[];
}

export interface TurnHistory {
  system: Message[];
  /** All the others, as given. */
  messages: Message[];
  turns: Turn[];
  files: KnownFiles;
  /** The files before the last reply, which is read again in case it has gained results. */
  checkpoint: { turns: number; files: KnownFiles };
}

export function partsOf(turns: Turn[]): Part[] {
  return turns.flatMap((turn) => turn.parts);
}

export interface HistoryOptions {
  cwd: string;
  /** For a message in the user's role: whether they typed it, or what else it is. */
  kindOf(message: Message): PartKind;
}

const START: TurnHistory["checkpoint"] = { turns: 0, files: new Map() };

// `isDeepStrictEqual` is several times slower, and this runs over the whole history each request.
function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((x, at) => sameJson(x, b[at]));
  }
  let keys = 0;
  for (const key in a) {
    if (!sameJson(a[key as keyof object], b[key as keyof object])) return false;
    keys++;
  }
  for (const _ in b) keys--;
  return keys === 0;
}

function sameMessage(a: Message | undefined, b: Message | undefined): boolean {
  if (!a || !b || a.role !== b.role || a.timestamp !== b.timestamp) return false;
  return sameJson(a.content, b.content);
}

/** Pi leaves these out of a request, or a service refuses them. */
function isUnsendable(part: Part): boolean {
  const { message, text, images } = part;
  const failed = message.role === "assistant" && /^(error|aborted)$/.test(message.stopReason);
  return failed || (images === 0 && !/\S/.test(text));
}

function missingResult({ id, name }: ToolCall, { timestamp }: AssistantMessage): ToolResultMessage {
  const content = [{ type: "text" as const, text: "No result provided" }];
  return { role: "toolResult", toolCallId: id, toolName: name, content, isError: true, timestamp };
}

function outputPart(message: Message, kind: PartKind): Part {
  const part = partOf(message, kind);
  const isCommand =
    message.role === "toolResult" ? isShellTool(message.toolName) : kind === "shell";
  const text = isCommand && part.images === 0 ? cleanOutput(part.text) : part.text;
  return text === part.text
    ? part
    : { ...withText(part, text || "(no output)"), uncleaned: message };
}

function actionsAt(
  reply: AssistantMessage,
  messages: Message[],
  at: number,
  cwd: string,
): ToolAction[] {
  const results = new Map<string, Message[]>();
  for (let next = messages[++at]; next?.role === "toolResult"; next = messages[++at]) {
    results.set(next.toolCallId, [...(results.get(next.toolCallId) ?? []), next]);
  }
  return reply.content
    .filter((block) => block.type === "toolCall")
    .map((call) => {
      const result = results.get(call.id)?.shift() ?? missingResult(call, reply);
      return actionOf(call, outputPart(result, "results"), cwd);
    });
}

/** How many of the earlier turns are still there, with the same results, when `same` messages are. */
function countUnchanged(previous: TurnHistory, messages: Message[], same: number): number {
  const open = [previous.messages[same], messages[same]].some((m) => m?.role === "toolResult");
  const begun = previous.turns.findLastIndex((turn) => turn.start < same) + 1;
  return Math.max(0, open ? begun - 1 : begun);
}

export function readHistory(
  transcript: Message[],
  setting: HistoryOptions,
  previous?: TurnHistory,
): TurnHistory {
  // One pass, since on a long history each costs a trip to memory for every message.
  const system: Message[] = [];
  const given: Message[] = [];
  let same = 0;
  for (const message of transcript) {
    if (message.role === "system") system.push(message);
    else if (given.push(message) === same + 1 && sameMessage(previous?.messages[same], message))
      same++;
  }
  const turns = previous?.turns.slice(0, countUnchanged(previous, given, same)) ?? [];
  const resume = (turns.at(-1)?.start ?? -1) + 1;
  // The earlier copies are the ones that the turns hold, so keeping them frees the new ones.
  const messages = previous?.messages.slice(0, resume).concat(given.slice(resume)) ?? given;
  const usable = previous && previous.checkpoint.turns <= turns.length;
  let checkpoint = usable ? previous.checkpoint : START;

  for (let start = resume; start < messages.length; start++) {
    const message = messages[start];
    if (!message || message.role === "toolResult") continue;
    const isReply = message.role === "assistant";
    const lead = outputPart(message, isReply ? "replies" : setting.kindOf(message));
    if (isUnsendable(lead)) continue;
    const actions = isReply ? actionsAt(message, messages, start, setting.cwd) : [];
    const parts = [lead, ...actions.map((action) => action.result)];
    turns.push({ index: turns.length, start, lead, actions, parts });
  }

  let { files } = checkpoint;
  for (const turn of turns.slice(checkpoint.turns)) {
    if (turn.lead.kind === "replies") checkpoint = { turns: turn.index, files };
    files = afterTurn(files, turn.actions, turn.index);
  }
  return { system, messages, turns, files, checkpoint };
}
