// Gives up on a reply that has stopped coming. Pi's own idle limit is defeated by keep-alives.
import type { Api, AssistantMessageEvent, Model, ThinkingLevel } from "@mariozechner/pi-ai";
import { isLocalModel } from "@pi-thrift/core";

export const DEFAULT_STALL_SECONDS = 90;
/** How many times the limit a model gets while it thinks without showing it. */
const HIDDEN_THINKING_FACTOR = 4;
/** A local model may first have to load, and then read the prompt on a CPU. */
const LOCAL_START_FACTOR = 8;
/** The token counts follow the finish reason, in an event of their own. */
const AFTER_FINISH_MS = 2000;
/** The end of a reply in each API. Inside the model's own text the quotes would be escaped. */
const FINISH =
  /"finish_?[rR]eason" ?: ?"[^"]|"type" ?: ?"(message_stop|response\.(completed|incomplete|failed))"|^data: ?\[DONE\]/m;
const FINISH_OVERLAP = 48;

export interface StallOptions {
  model: Model<Api>;
  /** 0 for no limit. */
  limitMs: number;
  reasoning?: ThinkingLevel;
  signal?: AbortSignal;
  fetch: typeof fetch;
}

/** Starts the request, with these in place of the caller's own. */
export type Start = (options: {
  signal: AbortSignal;
  fetch: typeof fetch;
}) => AsyncIterable<AssistantMessageEvent> | Promise<AsyncIterable<AssistantMessageEvent>>;

export type Stalled = { type: "stalled"; silentMs: number };

export function isOutput(event: AssistantMessageEvent): boolean {
  if ("delta" in event) return /\S/.test(event.delta);
  if (event.type === "text_end" || event.type === "thinking_end") return /\S/.test(event.content);
  return event.type.startsWith("toolcall_");
}

function startFactor({ model, reasoning }: StallOptions): number {
  if (isLocalModel(model)) return LOCAL_START_FACTOR;
  const thinksLong = model.reasoning && (reasoning === "xhigh" || reasoning === "max");
  return thinksLong ? HIDDEN_THINKING_FACTOR : 1;
}

/** How many times the limit may pass after this event. Undefined if it shows no progress. */
function factorAfter(event: AssistantMessageEvent, { api }: Model<Api>): number | undefined {
  if (event.type === "thinking_start") return HIDDEN_THINKING_FACTOR;
  if (!isOutput(event)) return undefined;
  // Chat Completions streams the thinking itself. The other APIs send a summary now and then.
  const summary = event.type === "thinking_delta" && api !== "openai-completions";
  return summary ? HIDDEN_THINKING_FACTOR : 1;
}

/** Passes a body on, and once it holds a finish reason, hands `onFinish` a way to end it. */
function watchFinish(response: Response, onFinish: (end: () => void) => void): Response {
  if (!response.body) return response;
  const decoder = new TextDecoder();
  let recent = "";
  let finished = false;
  const watcher = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      controller.enqueue(chunk);
      if (finished) return;
      recent = recent.slice(-FINISH_OVERLAP) + decoder.decode(chunk, { stream: true });
      finished = FINISH.test(recent);
      if (finished) onFinish(() => controller.terminate());
    },
  });
  return new Response(response.body.pipeThrough(watcher), response);
}

/**
 * A reply's events, which end with `Stalled` if it goes too long without output. A stream that
 * stays open after its finish reason is closed, and the reply is complete. A caller that leaves
 * early ends the request.
 */
export async function* watchForStall(
  options: StallOptions,
  start: Start,
): AsyncGenerator<AssistantMessageEvent | Stalled> {
  const { model, limitMs } = options;
  const abort = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let endBody: (() => void) | undefined;
  let stalled: Stalled | undefined;
  let over = false;
  let ended = false;
  let wake: ((event: Stalled) => void) | undefined;

  function restartTimer(factor: number): void {
    clearTimeout(timer);
    if (over) return;
    if (endBody) timer = setTimeout(closeBody, AFTER_FINISH_MS);
    else if (limitMs > 0) timer = setTimeout(giveUp, limitMs * factor, limitMs * factor);
  }
  function closeBody(): void {
    endBody?.();
    endBody = undefined;
    restartTimer(1);
  }
  function giveUp(silentMs: number): void {
    stalled = { type: "stalled", silentMs };
    wake?.(stalled);
    abort.abort();
  }

  const signal = options.signal ? AbortSignal.any([options.signal, abort.signal]) : abort.signal;
  const watched: typeof fetch = async (input, init) =>
    watchFinish(await options.fetch(input, init), (end) => {
      endBody = end;
      restartTimer(1);
    });
  restartTimer(startFactor(options));
  try {
    const events = (await start({ signal, fetch: watched }))[Symbol.asyncIterator]();
    while (!stalled) {
      // A provider that ignores its signal must not hold up the caller.
      const event = await new Promise<AssistantMessageEvent | Stalled | undefined>((done, fail) => {
        wake = done;
        events.next().then(({ value }) => done(value), fail);
      });
      if (!event) return;
      if (event.type === "stalled") break;
      ended = event.type === "done" || event.type === "error";
      const factor = factorAfter(event, model);
      if (factor) restartTimer(factor);
      yield event;
    }
    if (stalled) yield stalled;
  } finally {
    over = true;
    clearTimeout(timer);
    if (!ended) abort.abort();
  }
}
