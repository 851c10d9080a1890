// The fields that some services need on another model's turns, and that Pi's messages cannot carry.

/** Google documents this for function calls that Gemini did not write. */
const NO_SIGNATURE = "skip_thought_signature_validator";

type Fields = Record<string, unknown>;

function objectsIn(owner: unknown, key: string): Fields[] {
  const list = typeof owner === "object" && owner !== null ? Reflect.get(owner, key) : undefined;
  return Array.isArray(list) ? list.filter((item) => typeof item === "object" && item) : [];
}

/** Changes in place the body that Pi's adapter has built, for Chat Completions or for Gemini. */
export function mendPayload(payload: unknown, quirks: ReadonlySet<string>): void {
  const reasoning = quirks.has("needs-reasoning") && !quirks.has("no-reasoning");
  const signatures = quirks.has("signatures");
  if (!reasoning && !signatures) return;
  for (const message of objectsIn(payload, "messages")) {
    if (message.role !== "assistant") continue;
    if (reasoning) message.reasoning_content ??= "";
    // Gemini checks the first call of each step.
    const [call] = objectsIn(message, "tool_calls");
    if (signatures && call) call.extra_content ??= { google: { thought_signature: NO_SIGNATURE } };
  }
  for (const content of signatures ? objectsIn(payload, "contents") : []) {
    const call = objectsIn(content, "parts").find((part) => part.functionCall);
    if (call) call.thoughtSignature ??= NO_SIGNATURE;
  }
}
