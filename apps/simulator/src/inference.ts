// One inference request, checked in the order that a service checks it, and then answered.
import type { ServerResponse } from "node:http";
import { countInput } from "./call.ts";
import { openStream, sendAnswer, sendDeltas, sendStream, stall } from "./respond.ts";
import { type Fault, type Reply, takeCue } from "./script.ts";
import { type Answer, hasKey, openAiError, type Service } from "./services/service.ts";
import { countTokens } from "./services/tokens.ts";
import type { Inference, Simulator } from "./simulator.ts";
import { findInvalid } from "./validity.ts";
import { toolCallsOf, WIRES } from "./wire.ts";

function refusalFor(service: Service, fault: Fault & { kind: "refuse" }): Answer {
  return typeof fault.with === "string" ? service.refusals[fault.with] : fault.with;
}

export async function infer(
  simulator: Simulator,
  call: Inference,
  response: ServerResponse,
): Promise<void> {
  const service: Service = simulator.services[call.service];
  const { refusals } = service;
  const refuse = (answer: Answer): void => sendAnswer(response, answer);
  if (!hasKey(service, call.headers)) return refuse(refusals.badKey);
  const model = service.models.find(({ id }) => id === call.model);
  if (!model) return refuse(refusals.unknownModel);
  const invalid = findInvalid(call, model);
  if (invalid) return refuse(openAiError(400, invalid));
  call.inputTokens = await countInput(call, model.tokenizer);
  const total = service.tokensAgainstWindow?.(call) ?? call.inputTokens + (call.maxTokens ?? 0);
  if (total > model.contextWindow) return refuse(refusals.overflow(total, model.contextWindow));

  call.fault = takeCue(simulator.cues, call.service, call.model);
  if (call.fault?.kind === "refuse") return refuse(refusalFor(service, call.fault));
  const admission = service.admit(call, simulator.clock.now());
  if ("refusal" in admission) return refuse(admission.refusal);

  const pause = async (fault: Fault | undefined): Promise<void> => {
    if (fault?.kind !== "stall") return;
    openStream(response, admission.headers);
    await stall(response, fault.ms);
  };
  await pause(call.fault);
  if (response.destroyed) return;
  const lingers = call.fault?.kind === "linger" ? call.fault : undefined;
  if (!call.fault || call.fault.kind === "stall" || lingers) {
    const said = await simulator.script(call);
    call.reply = typeof said === "string" ? { text: said } : said;
    call.fault = call.reply.fault ?? lingers;
    await pause(call.fault);
  }
  const { fault } = call;
  if (fault?.kind === "refuse") return refuse(refusalFor(service, fault));

  if (fault?.kind === "deltas") {
    openStream(response, admission.headers);
    return sendDeltas(response, { promptTokens: call.inputTokens, ...fault });
  }

  const broken = fault !== undefined && fault.kind !== "stall" && fault.kind !== "linger";
  const reply = (broken ? { text: fault.afterText } : call.reply) ?? {};
  const { text = "", thinking = "", finish, cachedTokens: cached = 0, pauseMs }: Reply = reply;
  const toolCalls = toolCallsOf(reply);
  const written = thinking + text + toolCalls.map((each) => each.arguments).join("");
  const usage = {
    input: call.inputTokens,
    output: await countTokens(written, model.tokenizer),
    cached,
  };
  const output = { model: call.model, text, thinking, toolCalls, usage, cutShort: !!finish };
  if (call.stream || fault || response.headersSent) {
    openStream(response, admission.headers);
    return sendStream(response, call.api, output, { pauseMs, fault });
  }
  sendAnswer(response, { status: 200, ...admission, body: WIRES[call.api].whole(output) });
}
