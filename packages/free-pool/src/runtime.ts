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
import { createLookup, type Lookup } from "./connections.ts";
import { type BillingQuestion, createBillingQuestion } from "./consent/question.ts";
import { createPolicyReader, type PolicyReader } from "./consent/reader.ts";
import type { Host } from "./host.ts";
import { lastEvent } from "./last-event.ts";
import { readinessOf } from "./readiness.ts";
import { createReporter, type Trail } from "./reporter.ts";
import { broken } from "./routing/endings.ts";
import { type Outage, waitedSoFar } from "./routing/outages.ts";
import type { Charge } from "./routing/paying.ts";
import { type Result, respond } from "./routing/respond.ts";
import { takesTurns } from "./routing/schedule.ts";
import type { Attempt, Dispatch, World } from "./routing/world.ts";
import { type Channel, send } from "./sending/send.ts";
import { isOn, type Pool, poolModel } from "./settings.ts";
import { HISTORY_FILE, type History, historyFile, remember } from "./state/history.ts";
import { addSpending, SPENDING_FILE, type Spending, spendingFile } from "./state/spending.ts";
import { type Store, type WriteBehind, writeBehind } from "./state/write-behind.ts";
import { offerToWait, showWait } from "./waiting.ts";

/** Other processes learn of a refusal this much later, at most. */
const LEDGER_DELAY_MS = 20;
const HISTORY_DELAY_MS = 1000;

export interface Runtime {
  host: Host;
  ledger: WriteBehind<Ledger>;
  history: WriteBehind<History>;
  spending: WriteBehind<Spending>;
  policies: PolicyReader;
  question: BillingQuestion;
  lookup(ctx: ExtensionContext): Lookup;
  stream: ProviderStreams["streamSimple"];
  readiness: Capacity["readiness"];
  flush(): Promise<void>;
}

interface Call {
  name: string;
  messages: Message[];
  options: SimpleStreamOptions;
  emit(event: AssistantMessageEvent): void;
}

/** The shortest of the pool's own limit and its caller's, 0 for none, or undefined if nobody sets one. */
function silenceLimitMs({ responseStartSeconds: seconds }: Pool, askedMs = 0): number | undefined {
  const limits = [(seconds ?? 0) * 1000, askedMs].filter((ms) => ms > 0);
  return limits.length > 0 ? Math.min(...limits) : seconds;
}

export function createRuntime(
  host: Host,
  store: Store<Ledger> = ledgerFile(statePath(LEDGER_FILE)),
): Runtime {
  const ledger = writeBehind(store, LEDGER_DELAY_MS);
  const history = writeBehind(historyFile(statePath(HISTORY_FILE)), HISTORY_DELAY_MS);
  const spending = writeBehind(spendingFile(statePath(SPENDING_FILE)), 0);
  const policies = createPolicyReader();
  const question = createBillingQuestion();
  const report = createReporter(host);
  const outages = new Map<string, Outage>();
  const lookup = (ctx: ExtensionContext): Lookup =>
    createLookup(ctx.modelRegistry, find(host.pi.events, "freeModels"));

  function spend(pool: string, model: string, { usd }: Charge): void {
    const unknown = usd === undefined ? 1 : 0;
    const more = { pool, model, sinceMs: Date.now(), usd: usd ?? 0, requests: 1, unknown };
    spending.later((state) => addSpending(state, more));
  }

  async function sendAndLog(pool: string, dispatch: Dispatch, channel: Channel): Promise<Attempt> {
    const atMs = Date.now();
    const attempt = await send(dispatch, channel);
    const { refusal, answered } = attempt.outcome;
    const result = refusal?.kind ?? (answered ? "answered" : "cancelled");
    const entry = {
      atMs,
      pool,
      model: dispatch.member.model,
      result,
      status: refusal?.status,
    } as const;
    const durationMs = Date.now() - atMs;
    history.later((state) => remember(state, { ...entry, durationMs }));
    return attempt;
  }

  async function route({ name, messages, options, emit }: Call, trail: Trail): Promise<Result> {
    const [{ ctx }, pool] = [host, host.pools.get(name)];
    if (!ctx) return { kind: "cancelled" };
    if (!isOn(pool)) throw new UserError(`Pool "${name}" is off. Run /free-pool ${name}.`);
    const policy = await policies.read(ctx);
    const { session, ...marks } = poolRequestOf(options);
    const [absence] = host.absences;
    const away =
      marks.unattended ??
      (absence && {
        stallMs: absence.silenceMs,
        waitedMs: waitedSoFar(outages.get(poolModel(name)), Date.now()),
      });
    const silenceMs = silenceLimitMs(pool, away?.stallMs);
    const [unattended, waitedMs] = [away !== undefined, away?.waitedMs ?? 0];
    // Pi's summaries come from the session too, under another id.
    const retried = session !== undefined && session.id === options.sessionId;
    const cutOffAt = retried ? session.cutOffAt : undefined;
    const inSession = options.sessionId === ctx.sessionManager.getSessionId();
    const signal = AbortSignal.any([host.closed, options.signal ?? host.closed]);
    const channel = { ctx, policy, options, signal, silenceMs, emit };
    const waiter = { host, pool: name, inSession, unattended, signal };
    const wishes = {
      maxTokens: options.maxTokens,
      sessionId: options.sessionId,
      retried,
      cutOffAt,
    };
    const billing: World["billing"] = {
      isOpen: question.isOpen,
      ask: ({ model }) => question.ask(ctx, model, policy, signal),
    };
    const result = await respond(
      { name, pool, messages, consent: policy, unattended, waitedMs, ...wishes },
      {
        now: Date.now,
        cancelled: () => signal.aborted,
        ledger,
        lookup: lookup(ctx),
        shaping: find(host.pi.events, "shaping"),
        send: (dispatch) => sendAndLog(name, dispatch, channel),
        spend(model, charge) {
          trail.charges.push(charge);
          spend(name, model, charge);
        },
        billing: ctx.hasUI && inSession && !unattended ? billing : undefined,
        wait: (...reason) => showWait(waiter, ...reason),
        offerToWait: (...reason) => offerToWait(waiter, ...reason),
      },
      trail.steps,
    );
    const readyAtMs = !marks.unattended && "readyAtMs" in result && result.readyAtMs;
    if (!readyAtMs) outages.delete(poolModel(name));
    // Only a caller that does its own waiting waits on after an outage.
    else
      outages.set(poolModel(name), {
        atMs: unattended ? Date.now() : readyAtMs,
        readyAtMs,
        waitedMs,
      });
    // After an outage the same request comes again, and still needs the room.
    return result.kind === "outage" ? { ...result, cutOffAt } : result;
  }

  async function answer(call: Call): Promise<Result> {
    const trail: Trail = { steps: [], charges: [] };
    const result = await route(call, trail).catch((error) => broken(messageOf(error)));
    const pool = host.pools.get(call.name);
    report(call.name, pool !== undefined && takesTurns(pool), trail, result);
    return result;
  }

  // So that `readiness` has a reading when it is first asked.
  if (host.ctx) policies.last(host.ctx);
  return {
    host,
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
      if (!host.ctx) return undefined;
      try {
        return readinessOf(
          name,
          {
            pools: host.pools,
            ledger: ledger.read(),
            lookup: lookup(host.ctx),
            shaping: find(host.pi.events, "shaping"),
            consent: policies.last(host.ctx),
            outages,
          },
          now,
        );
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
