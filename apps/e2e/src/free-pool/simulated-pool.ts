// The pool's real routing against the simulator's services, in one process and in simulated time.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { type Allowance, MINUTE_MS, modelRef, type Shaping } from "@pi-thrift/core";
import type { Connection } from "@pi-thrift/free-pool/connections";
import type { ReportStep, RoutingResult } from "@pi-thrift/free-pool/routing/attempt";
import type { Attempt, OutgoingRequest, RoutingDeps } from "@pi-thrift/free-pool/routing/deps";
import type { RoutingRequest } from "@pi-thrift/free-pool/routing/requirements";
import { respond } from "@pi-thrift/free-pool/routing/respond";
import { PoolSettings } from "@pi-thrift/free-pool/settings";
import { readLimits } from "@pi-thrift/quota/refusals/headers";
import { readRefusal } from "@pi-thrift/quota/refusals/refusal";
import { catalogService } from "@pi-thrift/quota/services";
import { type Answer, createServices, type ServiceName, type Services } from "@pi-thrift/simulator";
import * as v from "valibot";
import { ledgerInMemory } from "./memory-ledger.ts";

/** OVHcloud's comes with its list, and the others' from their profiles. */
const OVH_ALLOWANCE: Allowance = { requests: 2, windowMs: MINUTE_MS, scope: "model" };

export interface Sent {
  model: string;
  atMs: number;
  status: number;
  inputTokens: number;
  maxTokens: number;
}

export interface SimulatedPool {
  now: number;
  services: Services;
  deps: RoutingDeps;
  sent: Sent[];
  steps: ReportStep[];
  /** How long an answer and a refusal take. */
  latency: { answerMs: number; refusalMs: number };
  /** A refusal to give in place of the service's own decision. */
  fault(model: string, now: number): Answer | undefined;
  /** Sends straight to a service, with no pool. */
  call(model: string, inputTokens: number, maxTokens: number): Answer;
  /** One request of about this size, to a pool given as in the settings file. */
  ask(
    pool: unknown,
    inputTokens?: number,
    options?: Partial<RoutingRequest>,
  ): Promise<RoutingResult>;
}

/** "sim-groq/…" and "free-kilo/…" name the services "groq" and "kilo". */
export function serviceOf(model: string): ServiceName {
  return modelRef(model).provider.replace(/^\w+-/, "") as ServiceName;
}

/** Stands in for context shaping, by cutting to exactly the ceiling. */
export const CUT_TO_FIT: Shaping = {
  budget: () => undefined,
  fit: async ({ messages, ceilingTokens = Number.POSITIVE_INFINITY }) => {
    const inputTokens = Math.min(ceilingTokens, String(messages[0]?.content).length / 4);
    return { kind: "fitted", messages, inputTokens };
  },
};

function connect(services: Services, name: string): Connection | undefined {
  const { provider, id } = modelRef(name);
  const service = serviceOf(name);
  const found = services[service].models.find((model) => model.id === id);
  if (!found) return undefined;
  const { contextWindow, maxTokens, images, tools = true, thinkingModes = [] } = found;
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const input = images ? (["text", "image"] as const) : (["text"] as const);
  const shape = { contextWindow, maxTokens, cost, input: [...input], reasoning: false };
  const profile = catalogService(provider);
  const plan = profile?.freePlan?.find(({ ids }) => ids.test(id)) ?? profile;
  return {
    model: { ...shape, id, name, provider, api: "openai-completions", baseUrl: "http://127.0.0.1" },
    free: plan && {
      name,
      service,
      tools,
      mayTrain: true,
      serviceId: service,
      local: false,
      score: undefined,
      budgetTokens: undefined,
      thinkingModes,
      allowances: plan.allowances ?? [OVH_ALLOWANCE],
    },
    signedIn: true,
  };
}

function replyOf({ candidate }: OutgoingRequest): AssistantMessage {
  const { api, provider, id, cost } = candidate.connection.model;
  const usage = { ...cost, totalTokens: 0, cost: { ...cost, total: 0 } };
  const content = [{ type: "text" as const, text: "Done." }];
  return {
    role: "assistant",
    content,
    api,
    provider,
    model: id,
    usage,
    stopReason: "stop",
    timestamp: 0,
  };
}

export function simulatePool(startMs = Date.UTC(2027, 0, 4, 9)): SimulatedPool {
  async function send(outgoing: OutgoingRequest): Promise<Attempt> {
    const { member, candidate, messages } = outgoing;
    const size = String(messages[0]?.content).length / 4;
    const inputTokens = candidate.fitted ? candidate.demand.inputTokens : size;
    const {
      status,
      headers = {},
      body,
    } = simulated.call(member.model, inputTokens, candidate.demand.outputTokens);
    const read = { readings: readLimits(headers, simulated.now), readAtMs: simulated.now };
    if (status === 200) {
      simulated.now += simulated.latency.answerMs;
      return {
        message: replyOf(outgoing),
        begun: true,
        outcome: { ...read, answered: true, inputTokens },
      };
    }
    const text = typeof body === "string" ? body : JSON.stringify(body);
    const refusal = readRefusal({ status, headers, body: text }, simulated.now);
    simulated.now += simulated.latency.refusalMs;
    return { message: undefined, begun: false, outcome: { ...read, refusal } };
  }

  const simulated: SimulatedPool = {
    now: startMs,
    services: createServices(),
    sent: [],
    steps: [],
    latency: { answerMs: 100, refusalMs: 0 },
    fault: () => undefined,
    deps: {
      now: () => simulated.now,
      cancelled: () => false,
      ledger: ledgerInMemory(() => simulated.now),
      lookup: (name) => connect(simulated.services, name),
      shaping: undefined,
      send,
      spend() {},
      async wait(untilMs) {
        simulated.now = Math.max(simulated.now, untilMs);
      },
      offerToWait: async () => false,
    },
    call(model, inputTokens, maxTokens) {
      const fault = simulated.fault(model, simulated.now);
      const demand = { model: modelRef(model).id, inputTokens, maxTokens };
      const admission = fault
        ? { refusal: fault }
        : simulated.services[serviceOf(model)].admit(demand, simulated.now);
      const answer = "refusal" in admission ? admission.refusal : { status: 200, ...admission };
      simulated.sent.push({
        model,
        atMs: simulated.now,
        status: answer.status,
        inputTokens,
        maxTokens,
      });
      return answer;
    },
    ask(settings, inputTokens = 500, options = {}) {
      const { auto: pool } = v.parse(PoolSettings, { pools: { auto: settings } }).pools;
      if (!pool) throw new Error("A pool is needed.");
      const messages = [
        { role: "user" as const, content: "word".repeat(inputTokens), timestamp: 0 },
      ];
      const consent = { billing: {}, training: "ask" as const, path: "pi-thrift.json" };
      simulated.steps = [];
      return respond(
        { name: "auto", pool, messages, consent, retried: true, ...options },
        simulated.deps,
        simulated.steps,
      );
    },
  };
  return simulated;
}
