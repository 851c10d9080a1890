// Builds conversations for tests, and fits them as a session would.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { loadCounter } from "../src/counting/counter.ts";
import { NO_CHECK } from "../src/history/file-check.ts";
import { RECALL } from "../src/names.ts";
import { createFitter } from "../src/shaping/fitter.ts";

export const MODEL = { provider: "test", id: "model", contextWindow: 0, maxTokens: 1000 };
export const count = await loadCounter();
export const PROMPT = { role: "system", content: "Be useful.", toolsAdded: [RECALL], timestamp: 0 };

let clock = 1;

export function user(content, kind = "user") {
  return { role: "user", content, timestamp: clock++, kind };
}

export function reply(content, more = {}) {
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
  const usage = { input: 90_000, output: 10, cacheRead: 0, cacheWrite: 0, totalTokens: 90_010 };
  const author = { provider: MODEL.provider, model: MODEL.id };
  return {
    role: "assistant",
    content: blocks,
    ...author,
    usage,
    stopReason: "stop",
    timestamp: clock++,
    ...more,
  };
}

/** A reply with parallel calls, each as [name, arguments, output, failed], and their results. */
export function calls(list, before = []) {
  const blocks = list.map(([name, input]) => ({
    type: "toolCall",
    id: `call${clock++}`,
    name,
    arguments: input,
  }));
  const results = list.map(([toolName, , output, isError = false], at) => ({
    role: "toolResult",
    toolCallId: blocks[at].id,
    toolName,
    content: typeof output === "string" ? [{ type: "text", text: output }] : output,
    isError,
    timestamp: clock++,
  }));
  return [reply([...before, ...blocks], { stopReason: "toolUse" }), ...results];
}

export const read = (path, text, range = {}) => calls([["read", { path, ...range }, text]]);
export const bash = (command, output, failed) => calls([["bash", { command }, output, failed]]);
export const edit = (path, oldText, newText) =>
  calls([["edit", { path, edits: [{ oldText, newText }] }, "Edited."]]);

/** Numbered lines of about ten tokens each. */
export function lines(name, length, from = 1) {
  return Array.from(
    { length },
    (_, at) => `const ${name}_${from + at} = value(${from + at});`,
  ).join("\n");
}

/** Turns that take room and touch no file. */
export function chatter(turns, size = 30) {
  return Array.from({ length: turns }, (_, at) =>
    bash(`job ${clock + at}`, lines("out", size)),
  ).flat();
}

export function blocksOf({ content }) {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

export function textOf(messages) {
  const text = (block) =>
    block.text ??
    block.thinking ??
    (block.name ? block.name + JSON.stringify(block.arguments) : "");
  return messages.flatMap((message) => blocksOf(message).map(text)).join("\n");
}

/** With the tokenizer itself, over whole messages. */
export function realTokens(messages) {
  const sizeOf = (message) =>
    countTokens(textOf([message]) + JSON.stringify(message.toolsAdded ?? "").slice(1, -1), {
      disallowedSpecial: new Set(),
    }) +
    4 +
    1200 * blocksOf(message).filter((block) => block.type === "image").length;
  return messages.reduce((total, message) => total + sizeOf(message), 0);
}

/** Each call gets a deep copy, as Pi's hooks do. */
export function session(budgetTokens, options = {}) {
  const fitter = createFitter(
    options.counter ?? (async () => count),
    options.checkFiles ?? NO_CHECK,
  );
  const seen = new Map();
  const job = {
    model: MODEL,
    ratio: 1,
    folds: [],
    seen,
    cwd: "/project",
    kindOf: ({ kind }) => kind,
  };
  return async (history, more = {}) => {
    const fitted = await fitter({
      ...job,
      budgetTokens,
      exactAboveTokens: budgetTokens,
      messages: structuredClone([PROMPT, ...history]),
      ...options,
      ...more,
    });
    for (const [id, shown] of Object.entries(fitted.cut?.clipped ?? {})) seen.set(id, shown);
    return fitted;
  };
}
