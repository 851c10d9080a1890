// Joins routing to Pi, the disk and the clock. Loaded by the first request or command.
import {
  type AssistantMessageEvent,
  createAssistantMessageEventStream,
  type Message,
  type ProviderStreams,
  type SimpleStreamOptions,
} from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import {
  type Capacity,
  find,
  isPool,
  LEDGER_FILE,
  messageOf,
  modelRef,
  poolRequestOf,
  UserError,
} from "@pi-thrift/core";
import { statePath, userSettingsPath } from "@pi-thrift/extension-kit/host";
import { POLICY_FILE, type Policy, readPolicy } from "@pi-thrift/extension-kit/policy";
import { ledgerFile } from "@pi-thrift/quota/ledger/file";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import { createLookup, type Lookup } from "../connections.ts";
import { type BillingQuestion, createBillingQuestion } from "../consent/billing-question.ts";
import type { Consent } from "../consent/rules.ts";
import type { PoolExtension } from "../extension.ts";
import { editOutcome, replyOutcome } from "../membership/outcomes.ts";
import type { RoutingResult } from "../routing/attempt.ts";
import type { RoutingDeps } from "../routing/deps.ts";
import { broken } from "../routing/endings.ts";
import { readinessOf } from "../routing/readiness.ts";
import { respond } from "../routing/respond.ts";
import { send } from "../sending/send.ts";
import { isOn, type Pool } from "../settings.ts";
import { HISTORY_FILE, historyFile, type ResponseHistory, remember } from "../state/history.ts";
import { addSpending, SPENDING_FILE, type Spending, spendingFile } from "../state/spending.ts";
import { type StateStore, type WriteBehind, writeBehind } from "../state/write-behind.ts";
import { lastEvent } from "./last-event.ts";
import { createReporter, type RequestLog } from "./reporter.ts";
import { createRoster, type Roster } from "./roster.ts";
import { visibleWaits } from "./waiting.ts";

/** Other processes learn of a refusal this much later, at most. */
const LEDGER_DELAY_MS = 20;
const HISTORY_DELAY_MS = 1000;
const CONSENT_MAX_AGE_MS = 1000;

export interface Runtime extends Capacity {
  extension: PoolExtension;
  ledger: WriteBehind<Ledger>;
  history: WriteBehind<ResponseHistory>;
  spending: WriteBehind<Spending>;
  /** As the files are now. Throws if one is broken. */
  readConsent(ctx: ExtensionContext): Promise<Consent>;
  question: BillingQuestion;
  roster: Roster;
  lookup(ctx: ExtensionContext): Lookup;
  stream: ProviderStreams["streamSimple"];
  flush(): Promise<void>;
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
  const question = createBillingQuestion();
  const roster = createRoster(extension.pi);
  const report = createReporter(extension);
  const lookup = (ctx: ExtensionContext): Lookup =>
    createLookup(ctx.modelRegistry, find(extension.pi.events, "freeModels"));

  /** The last reading, if it was good, for `readiness`, which cannot wait for a file. */
  let consent: Consent | undefined;
  let consentAtMs = Number.NEGATIVE_INFINITY;

  async function readConsent({ cwd }: ExtensionContext): Promise<Policy & Consent> {
    consentAtMs = performance.now();
    try {
      const policy = { ...(await readPolicy(cwd)), path: userSettingsPath(POLICY_FILE) };
      consent = policy;
      return policy;
    } catch (error) {
      consent = undefined;
      throw error;
    }
  }

  function renewConsent(ctx: ExtensionContext): void {
    // A broken file is reported by the request that needs it.
    if (performance.now() - consentAtMs > CONSENT_MAX_AGE_MS) readConsent(ctx).catch(() => {});
  }

  async function route(
    name: string,
    messages: Message[],
    options: SimpleStreamOptions,
    emit: (event: AssistantMessageEvent) => void,
    log: RequestLog,
  ): Promise<RoutingResult> {
    const [{ ctx }, saved] = [extension, extension.pools.get(name)];
    if (!ctx) return { kind: "cancelled" };
    if (!isOn(saved)) throw new UserError(`Pool "${name}" is off. Run /free-pool ${name}.`);
    const policy = await readConsent(ctx);
    const { pool, changed } = roster.membership(saved);
    for (const id of changed) {
      const text = `${id} skipped: it may now train on prompts. To accept that, run /free-pool ${name}`;
      log.steps.push({ kind: "skip", model: id, cause: "training", text });
    }
    const edits = editOutcome(messages);
    if (edits) roster.note(...edits);
    const { maxTokens, sessionId } = options;
    const { session, unattended, role, avoid } = poolRequestOf(options);
    const stallMs = stallLimitMs(pool, unattended?.stallMs);
    // Pi's summaries come from the session too, under another id.
    const retried = session !== undefined && session.id === sessionId;
    const cutOffAt = retried ? session.cutOffAt : undefined;
    const inSession = sessionId === ctx.sessionManager.getSessionId();
    const signal = AbortSignal.any([extension.closed, options.signal ?? extension.closed]);
    const asked = { name, pool, messages, unattended, maxTokens, sessionId, retried, cutOffAt };
    const billing: RoutingDeps["billing"] = {
      isOpen: question.isOpen,
      ask: ({ model }) => question.ask(ctx, model, policy, signal),
    };
    const deps: RoutingDeps = {
      ...visibleWaits(extension, name, inSession, signal),
      now: Date.now,
      cancelled: () => signal.aborted,
      ledger,
      lookup: lookup(ctx),
      shaping: find(extension.pi.events, "shaping", sessionId),
      billing: ctx.hasUI && inSession && !unattended ? billing : undefined,
      async send(outgoing) {
        const atMs = Date.now();
        const attempt = await send(outgoing, { ctx, policy, options, signal, stallMs, emit });
        const { refusal, answered } = attempt.outcome;
        const result = refusal?.kind ?? (answered ? "answered" : "cancelled");
        const entry = { atMs, pool: name, model: outgoing.member.model, status: refusal?.status };
        const durationMs = Date.now() - atMs;
        history.later((state) => remember(state, { ...entry, result, durationMs }));
        const counts = replyOutcome(attempt, durationMs);
        if (counts) roster.note(entry.model, counts);
        return attempt;
      },
      spend(model, charge) {
        log.charges.push(charge);
        const total = { pool: name, model, sinceMs: Date.now(), requests: 1 };
        const cost = { usd: charge.usd ?? 0, unknown: charge.usd === undefined ? 1 : 0 };
        spending.later((state) => addSpending(state, { ...total, ...cost }));
      },
    };
    const result = await respond({ ...asked, role, avoid, consent: policy }, deps, log.steps);
    // After an outage the same request comes again, and still needs the room.
    return result.kind === "outage" ? { ...result, cutOffAt } : result;
  }

  // So that `readiness` has a reading when it is first asked.
  if (extension.ctx) renewConsent(extension.ctx);
  return {
    extension,
    ledger,
    history,
    spending,
    question,
    roster,
    lookup,
    readConsent,
    stream(model, { messages }, options = {}) {
      const events = createAssistantMessageEventStream();
      const log: RequestLog = { steps: [], charges: [] };
      void route(model.id, messages, options, (event) => events.push(event), log)
        .catch((error) => broken(messageOf(error)))
        .then((result) => {
          report(model.id, log, result);
          events.push(lastEvent(result, model));
        });
      return events;
    },
    readiness(name, now) {
      const { ctx, pi } = extension;
      if (!ctx) return undefined;
      try {
        renewConsent(ctx);
        const shaping = find(pi.events, "shaping");
        const saved = isPool(modelRef(name)) ? extension.pools.get(modelRef(name).id) : undefined;
        const pool = isOn(saved) ? roster.membership(saved).pool : undefined;
        const deps = { pool, ledger: ledger.read(), lookup: lookup(ctx), shaping, consent };
        return readinessOf(name, deps, now);
      } catch {
        // The ledger is damaged, which the next pooled request will report.
        return undefined;
      }
    },
    noteStep: (member, passed) =>
      roster.note(member, passed ? { passedSteps: 1 } : { failedSteps: 1 }),
    async flush() {
      await Promise.all([ledger.flush(), history.flush(), spending.flush(), roster.flush()]);
    },
  };
}
