// Fits one conversation's requests to any model: converts the budget by the model's ratio, loads
// the tokenizer only when it must, and remembers each model's cut.
import type { Api, Message, Model } from "@mariozechner/pi-ai";
import { modelName } from "@pi-thrift/core";
import { formatCount } from "@pi-thrift/extension-kit";
import { PI_CHARS_PER_TOKEN, PI_SAFETY_TOKENS } from "@pi-thrift/extension-kit/pi/models";
import { replyTokens } from "@pi-thrift/quota/size/budget";
import { CAUTIOUS_RATIO } from "@pi-thrift/quota/size/estimate";
import type { Count } from "../counting/counter.ts";
import { atMostTokens, createSizer, roughPartTokens, sum } from "../counting/sizer.ts";
import type { Fold } from "../entries.ts";
import type { FileCheck } from "../history/file-check.ts";
import { type HistoryOptions, partsOf, readHistory, type TurnHistory } from "../history/history.ts";
import { fingerprintOf, type Part, type PartKind } from "../history/part.ts";
import type { Cut } from "./cut.ts";
import { messagesOf, promptParts, shape, withoutRecall } from "./shape.ts";
import type { ShortenDeps } from "./shorten.ts";

export interface FitJob extends HistoryOptions {
  model: Pick<Model<Api>, "provider" | "id" | "contextWindow" | "maxTokens">;
  messages: Message[];
  /** In the model's own tokens, of which an o200k token makes `ratio`. */
  budgetTokens: number;
  ratio: number;
  /** A request that is surely no larger than this needs no exact count. */
  exactAboveTokens: number;
  folds: readonly Fold[];
  seen: ShortenDeps["seen"];
}

export interface Fitted {
  kind: "fitted";
  messages: Message[];
  /** Whether they differ from the ones given, apart from the recall tool. */
  isChanged: boolean;
  history: TurnHistory;
  parts: Part[];
  cut: Cut | undefined;
  estimateTokens: number;
  /** The o200k count, where it is exact enough to calibrate by. */
  countedTokens: number | undefined;
  fill: Partial<Record<PartKind, number>>;
}

export type Fit = Fitted | { kind: "too-large"; reason: string };
export type Fitter = (job: FitJob) => Promise<Fit>;

const MAX_REMEMBERED_CUTS = 128;
const MAX_WINDOW_TRIES = 4;
const WORKING_ROOM_TOKENS = 1000;

function explain(job: FitJob, promptTokens: number, ratio: number): string {
  return `The system prompt and tools take ${formatCount(promptTokens * ratio)} of the ${formatCount(job.budgetTokens)}-token budget of ${modelName(job.model)}, which leaves no room for the conversation. Choose a larger model or budget, or load fewer tools or context files.`;
}

/** The cautious guess gives way as far as it must, since only a reply can correct it. */
function ratioFor({ ratio, budgetTokens }: FitJob, promptTokens: number): number {
  if (ratio !== CAUTIOUS_RATIO) return ratio;
  return Math.max(1, Math.min(ratio, budgetTokens / (promptTokens + WORKING_ROOM_TOKENS)));
}

/** The transcript as it is, but for the codes in commands' output. Undefined if it has none. */
function cleaned(transcript: Message[], { turns }: TurnHistory): Message[] | undefined {
  const changed = partsOf(turns).filter((part) => part.uncleaned);
  if (changed.length === 0) return undefined;
  const keyOf = (message: Message): string =>
    fingerprintOf(message) + (message.role === "toolResult" ? message.toolCallId : "");
  const forms = new Map(changed.map((part) => [part.uncleaned && keyOf(part.uncleaned), part]));
  return transcript.flatMap((given) => {
    const part = forms.get(keyOf(given));
    return part ? messagesOf([part]) : [given];
  });
}

function fillOf(parts: Part[], tokensOf: (part: Part) => number): Fitted["fill"] {
  const fill: Fitted["fill"] = {};
  for (const part of parts) fill[part.kind] = (fill[part.kind] ?? 0) + tokensOf(part);
  return fill;
}

/**
 * Pi sets `max_tokens` to what its own count, by characters, leaves of the window. For airy text
 * that count is far above the real one. Over 1, this says by how much the request must shrink.
 */
function crowding(parts: Part[], { model }: FitJob): number {
  const { contextWindow, maxTokens } = model;
  const room = contextWindow - PI_SAFETY_TOKENS - replyTokens(contextWindow, maxTokens) / 2;
  const chars = sum(parts, ({ text, thinking }) => text.length + thinking.length);
  return room > 0 ? chars / PI_CHARS_PER_TOKEN / room : 0;
}

export function createFitter(counter: () => Promise<Count>, checkFiles: FileCheck): Fitter {
  let last: TurnHistory | undefined;
  const cuts = new Map<string, Cut>();

  return async (job) => {
    const history = readHistory(job.messages, job, last);
    last = history;
    const checked = checkFiles(history, job.cwd);
    const uncut = (): Pick<Fitted, "messages" | "isChanged"> => {
      const messages = cleaned(job.messages, history);
      return { messages: withoutRecall(messages ?? job.messages), isChanged: !!messages };
    };
    const prompt = promptParts(withoutRecall(history.system));
    let bound = sum(prompt, atMostTokens);
    const surelySmall = history.turns.every((turn) => {
      bound += sum(turn.parts, atMostTokens);
      return bound <= job.exactAboveTokens;
    });
    if (surelySmall && bound <= job.exactAboveTokens) {
      const parts = prompt.concat(partsOf(history.turns));
      return {
        kind: "fitted",
        ...uncut(),
        history,
        parts,
        cut: undefined,
        estimateTokens: sum(parts, roughPartTokens),
        countedTokens: undefined,
        fill: fillOf(parts, roughPartTokens),
      };
    }

    const name = modelName(job.model);
    const sizer = createSizer(await counter(), job.model, job.budgetTokens);
    const ratio = ratioFor(job, sizer.sizeOf(prompt));
    const limitTokens = Math.floor(job.budgetTokens / ratio);
    const { folds, seen } = job;
    const previous = cuts.get(name);
    const request = { history, checked, limitTokens, sizer, previous, folds, seen };
    let shaped = await shape(request);
    if (shaped.kind === "too-large")
      return { kind: "too-large", reason: explain(job, shaped.promptTokens, ratio) };
    for (let tries = 0; tries < MAX_WINDOW_TRIES && crowding(shaped.parts, job) > 1; tries++) {
      const smaller = await shape({
        ...request,
        limitTokens: shaped.tokens / crowding(shaped.parts, job),
      });
      if (smaller.kind === "too-large") break;
      shaped = smaller;
    }

    const { cut, parts } = shaped;
    cuts.delete(name);
    if (cut) cuts.set(name, cut);
    for (const old of [...cuts.keys()].slice(0, -MAX_REMEMBERED_CUTS)) cuts.delete(old);
    return {
      kind: "fitted",
      ...(cut ? { messages: messagesOf(parts), isChanged: true } : uncut()),
      history,
      parts,
      cut,
      estimateTokens: Math.floor(shaped.cautiousTokens * ratio),
      // What an image costs has nothing to do with the tokenizer.
      countedTokens: parts.some((part) => part.images > 0) ? undefined : shaped.tokens,
      fill: fillOf(parts, (part) => Math.round(sizer.sizeOf([part]) * ratio)),
    };
  };
}
