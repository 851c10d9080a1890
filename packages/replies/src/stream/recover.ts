// Some replies that end in an error hold a whole call all the same.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { toolFor } from "../calls/mend-call.ts";
import type { RawCall } from "../calls/raw-calls.ts";
import { mendReply, type ReplyRequest, type Verdict } from "../mend.ts";
import { parseStrictly } from "../syntax/json.ts";

const FAILED_GENERATION = /"failed_generation" ?: ?("(?:[^"\\]|\\.)*")/;
/** The service has already refused this text once, so only exact syntax overrules it. */
const BROKEN_HEAD = /<function=[\w.-]+[^\w.>-]/;
const NO_FINISH = /ended without finish_reason/;

function contentOf(
  failed: AssistantMessage,
  body: string,
  raw: RawCall[],
): AssistantMessage["content"] | undefined {
  // Text with no finish reason may have been cut anywhere. Whole arguments show their own end.
  if (NO_FINISH.test(failed.errorMessage ?? ""))
    return raw.length > 0 && raw.every(({ text }) => text !== "") ? failed.content : undefined;
  const text = parseStrictly(FAILED_GENERATION.exec(body)?.[1] ?? "");
  if (typeof text !== "string" || BROKEN_HEAD.test(text) || raw.length > 0) return undefined;
  return [...failed.content.filter(({ type }) => type === "thinking"), { type: "text", text }];
}

/** `body` is the service's own error. Undefined unless every call in the reply can run. */
export function recoverCalls(
  failed: AssistantMessage,
  body: string,
  request: ReplyRequest,
  raw: RawCall[],
): Verdict | undefined {
  const content = contentOf(failed, body, raw);
  if (!content) return undefined;
  const { errorMessage: _error, ...rest } = failed;
  const verdict = mendReply({ ...rest, content, stopReason: "toolUse" }, request, raw);
  const calls = verdict.message.content.filter((block) => block.type === "toolCall");
  const whole = calls.every((call) => !call.argumentsError && toolFor(call, request.tools));
  return calls.length > 0 && whole ? { ...verdict, mended: true } : undefined;
}
