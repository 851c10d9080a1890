// Joins routing to Pi, the disk and the clock. Loaded by the first request or command.
import {
  type AssistantMessageEvent,
  createAssistantMessageEventStream,
  type Message,
  type ProviderStreams,
  type SimpleStreamOptions,
} from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { type Capacity, find, LEDGER_FILE } from "@pi-thrift/core/contracts";
import { messageOf, UserError } from "@pi-thrift/core/errors";
import { poolRequestOf } from "@pi-thrift/core/pool-request";
import { statePath } from "@pi-thrift/extension-kit/host";
import { ledgerFile } from "@pi-thrift/quota/ledger/file";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import { createLookup, type Lookup } from "../connections.ts";
import { type BillingQuestion, createBillingQuestion } from "../consent/billing-question.ts";
import { createPolicyReader, type PolicyReader } from "../consent/policy-reader.ts";
import type { PoolExtension } from "../extension.ts";
import type { Attempt, OutgoingRequest, RoutingDeps } from "../routing/deps.ts";
import { broken } from "../routing/endings.ts";
import { readinessOf } from "../routing/readiness.ts";
import { type RoutingResult, respond } from "../routing/respond.ts";
import { isRoundRobin } from "../routing/schedule.ts";
import { type SendDeps, send } from "../sending/send.ts";
import { isOn, type Pool } from "../settings.ts";
import { HISTORY_FILE, historyFile, type ResponseHistory, remember } from "../state/history.ts";
import { addSpending, SPENDING_FILE, type Spending, spendingFile } from "../state/spending.ts";
import { type StateStore, type WriteBehind, writeBehind } from "../state/write-behind.ts";
import { lastEvent } from "./last-event.ts";
import { createReporter, type RequestLog } from "./reporter.ts";
import { offerToWait, showWait } from "./waiting.ts";

/** Other processes learn of a refusal this much later, at most. */
const LEDGER_DELAY_MS = 20;
const HISTORY_DELAY_MS = 1000;

export interface Runtime extends Capacity {
  extension: PoolExtension;
  ledger: WriteBehind<Ledger>;
  history: WriteBehind<ResponseHistory>;
  spending: WriteBehind<Spending>;
  policies: PolicyReader;
  question: BillingQuestion;
  lookup(ctx: ExtensionContext): Lookup;
  stream: ProviderStreams["streamSimple"];
  flush(): Promise<void>;
}

interface Call {
  name: string;
  messages: Message[];
  options: SimpleStreamOptions;
  emit(event: AssistantMessageEvent): void;
}

/** The shortest of the pool's own limit and its caller's, 0 for none, or undefined if nobody sets one. */
function stallLimitMs({ responseStartSeconds: seconds }: Pool, askedMs = 0): number | undefined {
  const limits = [(seconds ?? 0) * 1000, askedMs].filter((ms) => ms > 0);
  return limits.length > 0 ? Math.min(...limits) : seconds;
}

export function createRuntime(
  extension: PoolExtension,
  store: StateStore<Ledger> = ledgerFile(statePath(LEDGER_FILE)),
): Runtime {
  const ledger = writeBehind(store, LEDGER_DELAY_MS);
  const history = writeBehind(historyFile(statePath(HISTORY_FILE)), HISTORY_DELAY_MS);
  const spending = writeBehind(spendingFile(statePath(SPENDING_FILE)), 0);
  const policies = createPolicyReader();
  const question = createBillingQuestion();
  const report = createReporter(extension);
  const lookup = (ctx: ExtensionContext): Lookup =>
    createLookup(ctx.modelRegistry, find(extension.pi.events, "freeModels"));

  async function sendAndLog(
    pool: string,
    outgoing: OutgoingRequest,
    deps: SendDeps,
  ): Promise<Attempt> {
    const atMs = Date.now();
    const attempt = await send(outgoing, deps);
    const { refusal, answered } = attempt.outcome;
    const result = refusal?.kind ?? (answered ? "answered" : "cancelled");
    const entry = { atMs, pool, model: outgoing.member.model, status: refusal?.status };
    const durationMs = Date.now() - atMs;
    history.later((state) => remember(state, { ...entry, result, durationMs }));
    return attempt;
  }

  async function route(
    { name, messages, options, emit }: Call,
    log: RequestLog,
  ): Promise<RoutingResult> {
    const [{ ctx }, pool] = [extension, extension.pools.get(name)];
    if (!ctx) return { kind: "cancelled" };
    if (!isOn(pool)) throw new UserError(`Pool "${name}" is off. Run /free-pool ${name}.`);
    const policy = await policies.read(ctx);
    const { maxTokens, sessionId } = options;
    const { session, unattended } = poolRequestOf(options);
    const stallMs = stallLimitMs(pool, unattended?.stallMs);
    // Pi's summaries come from the session too, under another id.
    const retried = session !== undefined && session.id === sessionId;
    const cutOffAt = retried ? session.cutOffAt : undefined;
    const inSession = sessionId === ctx.sessionManager.getSessionId();
    const signal = AbortSignal.any([extension.closed, options.signal ?? extension.closed]);
    const deps = { ctx, policy, options, signal, stallMs, emit };
    const waiter = { extension, pool: name, inSession, signal };
    const billing: RoutingDeps["billing"] = {
      isOpen: question.isOpen,
      ask: ({ model }) => question.ask(ctx, model, policy, signal),
    };
    const result = await respond(
      {
        name,
        pool,
        messages,
        consent: policy,
        unattended,
        maxTokens,
        sessionId,
        retried,
        cutOffAt,
      },
      {
        now: Date.now,
        cancelled: () => signal.aborted,
        ledger,
        lookup: lookup(ctx),
        shaping: find(extension.pi.events, "shaping"),
        send: (outgoing) => sendAndLog(name, outgoing, deps),
        spend(model, charge) {
          log.charges.push(charge);
          const total = { pool: name, model, sinceMs: Date.now(), requests: 1 };
          const cost = { usd: charge.usd ?? 0, unknown: charge.usd === undefined ? 1 : 0 };
          spending.later((state) => addSpending(state, { ...total, ...cost }));
        },
        billing: ctx.hasUI && inSession && !unattended ? billing : undefined,
        wait: (...reason) => showWait(waiter, ...reason),
        offerToWait: (...reason) => offerToWait(waiter, ...reason),
      },
      log.steps,
    );
    // After an outage the same request comes again, and still needs the room.
    return result.kind === "outage" ? { ...result, cutOffAt } : result;
  }

  async function answer(call: Call): Promise<RoutingResult> {
    const log: RequestLog = { steps: [], charges: [] };
    const result = await route(call, log).catch((error) => broken(messageOf(error)));
    const pool = extension.pools.get(call.name);
    report(call.name, pool !== undefined && isRoundRobin(pool), log, result);
    return result;
  }

  // So that `readiness` has a reading when it is first asked.
  if (extension.ctx) policies.last(extension.ctx);
  return {
    extension,
    ledger,
    history,
    spending,
    question,
    lookup,
    policies,
    stream(model, { messages }, options = {}) {
      const events = createAssistantMessageEventStream();
      void answer({ name: model.id, messages, options, emit: (event) => events.push(event) }).then(
        (result) => events.push(lastEvent(result, model)),
      );
      return events;
    },
    readiness(name, now) {
      const { ctx, pools, pi } = extension;
      if (!ctx) return undefined;
      try {
        const [shaping, consent] = [find(pi.events, "shaping"), policies.last(ctx)];
        const deps = { pools, ledger: ledger.read(), lookup: lookup(ctx), shaping, consent };
        return readinessOf(name, deps, now);
      } catch {
        // The ledger is damaged, which the next pooled request will report.
        return undefined;
      }
    },
    async flush() {
      await Promise.all([ledger.flush(), history.flush(), spending.flush()]);
    },
  };
}
