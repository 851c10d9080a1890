// What a test tells the simulator to say, and how to go wrong.
import type { Call } from "./call.ts";
import type { ServiceName } from "./services/index.ts";
import type { Answer } from "./services/service.ts";

export type Fault =
  /** An HTTP refusal: one of the service's own, by name, or any other. */
  | { kind: "refuse"; with: "rateLimit" | "overload" | "badKey" | "unknownModel" | Answer }
  /** Headers and keep-alives but no output, for `ms` or until the client leaves. */
  | { kind: "stall"; ms?: number }
  /** Some output, and then keep-alives until the client leaves. */
  | { kind: "hang"; afterText: string }
  /** The whole reply with its finish reason, and then a stream that never closes. */
  | { kind: "linger" }
  /** Drops the connection. */
  | { kind: "cut"; afterText?: string }
  /** Chat Completions deltas as they are. With `end`, the stream stays open after them. */
  | {
      kind: "deltas";
      deltas: object[];
      finish?: string | null;
      end?: "silent" | "keepalive" | "forever";
      promptTokens?: number;
    }
  /** An error event inside a 200. */
  | { kind: "stream-error"; error: Record<string, unknown>; afterText?: string };

/** With no keys at all, it is an empty reply. */
export interface Reply {
  text?: string;
  thinking?: string;
  /** `arguments` as a string is sent as it is, so it can be malformed. */
  toolCalls?: { name: string; arguments: Record<string, unknown> | string; id?: string }[];
  finish?: "length";
  cachedTokens?: number;
  /** The pause before each piece of output. */
  pauseMs?: number;
  fault?: Fault;
}

/** A request that passed every check. */
export interface Admitted extends Call {
  service: ServiceName;
  inputTokens: number;
}

export type Script = (call: Admitted) => Reply | string | Promise<Reply | string>;

/** A fault for the next matching requests. The script is not asked about those that it fails. */
export interface Cue {
  fault: Fault;
  service?: ServiceName;
  model?: string;
  /** Matching requests to let through first. */
  after?: number;
  /** 1 unless set. */
  times?: number;
}

/** Gives the replies in order, whichever model asks, and then repeats the last. */
export function steps(...replies: (Reply | string)[]): Script {
  let next = 0;
  return () => replies[Math.min(next++, replies.length - 1)] ?? {};
}

export function takeCue(cues: Cue[], service: ServiceName, model: string): Fault | undefined {
  for (const cue of cues) {
    const { after = 0, times = 1 } = cue;
    if (times === 0 || (cue.service ?? service) !== service || (cue.model ?? model) !== model) {
      continue;
    }
    if (after > 0) {
      cue.after = after - 1;
      continue;
    }
    cue.times = times - 1;
    return cue.fault;
  }
  return undefined;
}
