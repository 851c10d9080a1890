// Every request to a free model: the guards, the notice, the wait, and what its outcome shows.

import type { AssistantMessage, AssistantMessageEvent } from "@mariozechner/pi-ai";
import { messageOf, UserError } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { statePath } from "@pi-thrift/extension-kit/host";
import { load } from "@pi-thrift/extension-kit/lazy";
import { POLICY_FILE, readPolicy } from "@pi-thrift/extension-kit/policy";
import { plainText } from "@pi-thrift/extension-kit/text";
import type { Pacer } from "@pi-thrift/quota/ledger/pacer";
import { maskRequest } from "@pi-thrift/secrets/session";
import type { Catalog, Offer } from "../catalog.ts";
import { LEVELS, type Level } from "../listing.ts";
import type { Call, Respond } from "../provider.ts";
import { untilStalled } from "./stall.ts";
import { type Heard, hear, sendGuarded } from "./wire.ts";

type Recorder = (answer: Heard) => Promise<unknown>;

async function approve(catalog: Catalog, { model }: Call): Promise<Offer> {
  const name = modelName(model);
  const offer = catalog.offer(name);
  if (!offer)
    throw new UserError((await load(() => import("./outcome.ts"))).blockedNotice(catalog, name));
  if (model.baseUrl !== offer.service.baseUrl) {
    throw new UserError(
      `${name} was pointed at an address that is not the approved one, so nothing was sent. Addresses are set in free-catalog.json.`,
    );
  }
  return offer;
}

function mayTrain({ name, model }: Offer): UserError {
  const fact = model.mayTrain
    ? "may train on prompts"
    : "does not say whether it trains on prompts";
  return new UserError(
    `${name} ${fact}, and ${POLICY_FILE} says "training": "never", so nothing was sent. Choose another model with /free-catalog.`,
  );
}

/** `streamSimple` names Pi's level `reasoning`, and `stream` names it `reasoningEffort`. */
function levelIn({ options }: Call): Level {
  const given = options.reasoning ?? Reflect.get(options, "reasoningEffort");
  return LEVELS.find((level) => level === given) ?? "off";
}

export function createResponder(catalog: Catalog): Respond {
  let pacing: Promise<[Pacer, typeof import("./pacing.ts")]> | undefined;

  /** Waits for the model's turn. What it gives is told the service's answer. */
  async function pace(offer: Offer, call: Call): Promise<Recorder | undefined> {
    pacing ??= Promise.all([
      load(() => import("@pi-thrift/quota/ledger/pacer")).then((it) =>
        it.createPacer(statePath(it.LEDGER_FILE)),
      ),
      load(() => import("./pacing.ts")),
    ]);
    const [pacer, { takeTurn }] = await pacing;
    const show = (line?: string): void => catalog.ctx?.ui.setWorkingMessage(line);
    const ticket = await takeTurn(pacer, offer, call.options.signal, show);
    // The adapter sees the signal, sends nothing, and ends the reply as Pi expects.
    if (!ticket) return undefined;
    // The model may have been withdrawn during the wait.
    await approve(catalog, call);
    return (answer) =>
      pacer.record(ticket, answer).catch((error) => catalog.warnOnce(messageOf(error)));
  }

  async function failure(
    offer: Offer,
    call: Call,
    reply: AssistantMessage,
    heard?: Heard,
  ): Promise<AssistantMessage> {
    const { errorMessage = "" } = reply;
    const { noteFailure } = await load(() => import("./outcome.ts"));
    const answer = { ...heard, body: heard?.body || errorMessage };
    const better = noteFailure(catalog, offer, answer, call.options.pooled !== undefined);
    return { ...reply, errorMessage: better ?? plainText(errorMessage) };
  }

  return async function* respond(call) {
    const { pooled, fetch: send = fetch } = call.options;
    const offer = await approve(catalog, call);
    const policy = await readPolicy(catalog.ctx?.cwd ?? process.cwd());
    if (policy.training === "never" && offer.model.mayTrain !== false) throw mayTrain(offer);
    const selection = await catalog.selection();
    await selection.beforeRequest(offer, pooled !== undefined);
    const mode = selection.modeFor(offer, levelIn(call), pooled?.thinking);
    const record = offer.service.paced && !pooled ? await pace(offer, call) : undefined;

    let heard: Heard | undefined;
    let attempted = false;
    const listen: typeof fetch = async (input, init) => {
      attempted = true;
      const response = await send(input, init);
      heard = await hear(response);
      await record?.(heard);
      return response;
    };

    const { messages } = call.context;
    const masked = policy.secrets.mask ? await maskRequest(catalog.ctx, messages) : undefined;
    const context = { ...call.context, messages: masked?.messages ?? messages };
    const start = (options: Call["options"]): Promise<AsyncIterable<AssistantMessageEvent>> =>
      sendGuarded(offer, mode, { ...call, context, options: { ...call.options, ...options } });
    // A pool watches its members itself, by its own limit.
    const events = pooled
      ? await start({ fetch: listen })
      : untilStalled(call, catalog.settings.responseStartSeconds, listen, start);
    for await (const event of events) {
      if (event.type === "done") {
        catalog.troubles.delete(offer.name);
        yield { ...event, message: masked?.restore(event.message) ?? event.message };
      } else if (event.type === "error" && event.reason === "error" && attempted) {
        yield { ...event, error: await failure(offer, call, event.error, heard) };
      } else yield event;
    }
  };
}
