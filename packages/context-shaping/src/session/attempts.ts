// The requests fitted for one response. Alone there is one. A pool may fit several members, send
// to only some of them, and go back to one that it fitted earlier.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { modelName } from "@pi-thrift/core/models";
import * as v from "valibot";
import type { Fitted } from "../fitter.ts";
import type { Limit } from "../output-limit.ts";
import type { Sent, Workbench } from "./workbench.ts";

export interface Attempt extends Sent {
  fitted: Fitted;
  /** Unset in a pool, which minds the limit itself. */
  limit?: Limit;
}

export interface Attempts {
  add(attempt: Attempt): void;
  /** Notes that a payload is going out, and gives the attempt that it belongs to. */
  sending(payload: unknown): Attempt | undefined;
  /** The one that went out last. */
  current(): Attempt | undefined;
  /** Records those that went out, and gives the one that the reply answers. */
  finish(reply: AssistantMessage): Attempt | undefined;
}

const Addressed = v.object({ model: v.string() });

export function createAttempts(bench: Workbench): Attempts {
  let fitted: Attempt[] = [];
  let sent: Attempt[] = [];
  return {
    add(attempt) {
      fitted.push(attempt);
      bench.show(attempt);
    },
    sending(payload) {
      const id = v.is(Addressed, payload) ? payload.model : undefined;
      const attempt = fitted.findLast(({ model }) => model.id === id) ?? fitted.at(-1);
      if (attempt) sent.push(attempt);
      return attempt;
    },
    current: () => sent.at(-1),
    finish(reply) {
      const author = modelName({ provider: reply.provider, id: reply.model });
      // An extension's own provider may show no payload.
      const answered = fitted.findLast(({ model }) => modelName(model) === author) ?? sent.at(-1);
      for (const refused of sent.slice(0, -1)) bench.record(refused);
      if (answered) bench.record(answered, reply);
      [fitted, sent] = [[], []];
      return answered;
    },
  };
}
