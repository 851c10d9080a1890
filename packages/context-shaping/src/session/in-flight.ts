// The requests fitted for one response. Alone there is one. A pool may fit several members, send
// to only some of them, and go back to one that it fitted earlier.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { modelName } from "@pi-thrift/core/models";
import * as v from "valibot";
import type { RequestLimit } from "../output-limit.ts";
import type { Fitted } from "../shaping/fitter.ts";
import { type RecordDeps, recordRequest, type SentRequest, showSize } from "./record.ts";

export interface FittedRequest extends SentRequest {
  fitted: Fitted;
  /** Unset in a pool, which minds the limit itself. */
  limit?: RequestLimit;
}

export interface InFlight {
  add(request: FittedRequest): void;
  /** Notes that a payload is going out, and gives the request that it belongs to. */
  sending(payload: unknown): FittedRequest | undefined;
  /** Records those that went out, and gives the one that the reply answers. */
  finish(reply: AssistantMessage): FittedRequest | undefined;
}

const Addressed = v.object({ model: v.string() });

export function createInFlight(deps: RecordDeps): InFlight {
  let fitted: FittedRequest[] = [];
  let sent: FittedRequest[] = [];
  return {
    add(request) {
      fitted.push(request);
      showSize(deps.context(), request);
    },
    sending(payload) {
      const id = v.is(Addressed, payload) ? payload.model : undefined;
      const request = fitted.findLast(({ model }) => model.id === id) ?? fitted.at(-1);
      if (request) sent.push(request);
      return request;
    },
    finish(reply) {
      const author = modelName({ provider: reply.provider, id: reply.model });
      // An extension's own provider may show no payload.
      const answered = fitted.findLast(({ model }) => modelName(model) === author) ?? sent.at(-1);
      for (const refused of sent.slice(0, -1)) recordRequest(deps, refused);
      if (answered) recordRequest(deps, answered, reply);
      [fitted, sent] = [[], []];
      return answered;
    },
  };
}
