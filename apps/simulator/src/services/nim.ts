// A NIM-like service: an unpublished limit for the whole account, a bare 429, and outages.
import { type Meter, MINUTE_MS, sliding } from "./meters.ts";
import { type Answer, bareList, contextOverflow, type Service } from "./service.ts";

interface Nim extends Service {
  minute: Meter;
  /** Spans of the clock in which every request is refused. */
  outages: { fromMs: number; untilMs: number }[];
}

function problem(status: number, title: string, detail?: string): Answer {
  return { status, body: { status, title, detail } };
}

export function nim(): Nim {
  const size = { contextWindow: 131_072, maxTokens: 16_384 };
  const service: Nim = {
    key: "nim-key",
    minute: sliding(40, MINUTE_MS),
    outages: [],
    models: [
      { ...size, id: "acme/flash" },
      { ...size, id: "mistralai/devstral", quirks: ["nine-character-ids", "no-user-after-tool"] },
      { ...size, id: "meta/llama-single", tokenizer: "llama3", quirks: ["single-tool-calls"] },
    ],
    documents: {},
    admit(_demand, now) {
      const { outages, minute, refusals } = service;
      if (outages.some(({ fromMs, untilMs }) => fromMs <= now && now < untilMs)) {
        return { refusal: refusals.overload };
      }
      if (minute.waitMs("account", 1, now) > 0) return { refusal: refusals.rateLimit };
      minute.add("account", 1, now);
      return { headers: {} };
    },
    refusals: {
      badKey: problem(403, "Forbidden", "Authorization failed"),
      unknownModel: problem(410, "Gone", "The model has reached its end of life"),
      rateLimit: problem(429, "Too Many Requests"),
      overload: problem(400, "Bad Request", "DEGRADED function cannot be invoked"),
      overflow: contextOverflow,
    },
  };
  return service;
}

/** The same, with ids that Pi knows and the real list, in which most ids answer nothing. */
export function nvidia(): Nim {
  const service = nim();
  const ids = ["minimaxai/minimax-m3.1-flash", "poolside/laguna-xs-2.1"];
  service.models = ids.map((id) => ({ id, contextWindow: 262_144, maxTokens: 32_768 }));
  service.documents["/models"] = () => bareList(service, ["acme/listed-only"]);
  return service;
}
