// The conversations that real services refuse.
import type { Call, Turn } from "./call.ts";
import type { Quirk, SimModel } from "./services/service.ts";

/** Each gives the service's complaint, or a falsy value. */
const QUIRKS: Record<Quirk, (turns: Turn[]) => string | false> = {
  "nine-character-ids": (turns) =>
    turns.some((turn) => turn.toolCalls.some(({ id }) => !/^[a-zA-Z0-9]{9}$/.test(id))) &&
    "Tool call id must be a-z, A-Z, 0-9, with a length of 9.",
  "no-user-after-tool": (turns) =>
    turns.some((turn, at) => turn.role === "user" && turns[at - 1]?.role === "tool") &&
    "Unexpected role 'user' after role 'tool'",
  "no-reasoning": (turns) =>
    turns.some((turn) => turn.reasoning !== undefined) &&
    "property 'reasoning_content' is unsupported",
  "needs-reasoning": (turns) =>
    turns.some((turn) => turn.role === "assistant" && turn.reasoning === undefined) &&
    "The `reasoning_content` in the thinking mode must be passed back to the API.",
  "single-tool-calls": (turns) =>
    turns.some((turn) => turn.toolCalls.length > 1) &&
    "This model only supports single tool-calls at once!",
  "user-first-and-last": (turns) =>
    (turns.find((turn) => !["system", "developer"].includes(turn.role))?.role !== "user" ||
      turns.at(-1)?.role === "assistant") &&
    "Please ensure that a function call turn comes immediately after a user turn or a function response turn.",
  "no-developer-role": (turns) =>
    turns.some((turn) => turn.role === "developer") && "Unknown role 'developer'",
};

/** Why the request is invalid, if it is. */
export function findInvalid({ turns, tools }: Call, model: SimModel): string | undefined {
  if (turns.length === 0) return "'messages' must not be empty";
  if (tools.length > 0 && model.tools === false) return "This model does not support tools";
  if (!model.images && turns.some((turn) => turn.images > 0)) {
    return "This model does not support image input";
  }
  const seen = new Set<string>();
  const open = new Set<string>();
  const unanswered = (): string => `No tool message responds to tool_call_id ${[...open][0]}`;
  for (const turn of turns) {
    if (turn.role === "tool") {
      if (open.delete(turn.toolCallId ?? "")) continue;
      return "A message with role 'tool' must respond to a preceding message with 'tool_calls'";
    }
    if (open.size > 0) return unanswered();
    if (turn.role === "assistant" && !turn.text.trim() && turn.toolCalls.length === 0) {
      return "Assistant message must have either content or tool_calls, but not none.";
    }
    for (const { id } of turn.toolCalls) {
      if (seen.has(id)) return `Duplicate tool call id ${id}`;
      seen.add(id);
      open.add(id);
    }
  }
  if (open.size > 0) return unanswered();
  return model.quirks?.map((quirk) => QUIRKS[quirk](turns)).find((said) => said !== false);
}
