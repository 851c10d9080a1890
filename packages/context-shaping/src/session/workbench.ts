// What the parts of a session share: the tokenizer, the calibration, and the record of requests.
import type { Api, AssistantMessage, Model } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { modelName } from "@pi-thrift/core/models";
import { formatCount } from "@pi-thrift/extension-kit/format";
import { statePath } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { lowest, windowBudget } from "../budgets.ts";
import { inputTokensOf, ratioOf, withReading } from "../counting/calibration.ts";
import { type Count, loadCounter } from "../counting/counter.ts";
import { openStore, STATE_FILE, type Store } from "../counting/store.ts";
import type { RequestRecord } from "../entries.ts";
import type { Fitted } from "../fitter.ts";
import { REQUEST_ENTRY, STATUS_KEY } from "../names.ts";
import { type Limit, limitOf } from "../output-limit.ts";

export interface Host {
  pi: ExtensionAPI;
  budget(model: Model<Api>): number | undefined;
  budgets: Record<string, number>;
  foldModel: string | undefined;
  /** Undefined before the session starts and after it ends, when `pi` must not be used. */
  context(): ExtensionContext | undefined;
}

export interface Sent {
  model: Model<Api>;
  budgetTokens: number;
  fitted: Pick<Fitted, "estimateTokens" | "countedTokens" | "fill" | "cut">;
  purpose?: RequestRecord["purpose"];
}

export interface Workbench extends Host {
  store: Store;
  counter(): Promise<Count>;
  ratio(model: Model<Api>): number;
  /** For a request that goes straight to the model, with or without a budget. */
  limit(model: Model<Api>): Limit;
  /** Shows a request's size in the footer. */
  show(sent: Sent, realTokens?: number): void;
  /** Notes a finished request in the session, and calibrates by its reply. */
  record(sent: Sent, reply?: AssistantMessage): void;
}

function realTokensOf({ model }: Sent, reply: AssistantMessage | undefined): number | undefined {
  if (reply?.provider !== model.provider || reply.model !== model.id) return undefined;
  const tokens = inputTokensOf(reply.usage);
  return Number.isFinite(tokens) && tokens > 0 ? tokens : undefined;
}

export function createWorkbench(host: Host): Workbench {
  const store = openStore(statePath(STATE_FILE), (problem) => {
    const ctx = host.context();
    if (ctx) warn(ctx, problem);
  });
  let counter: Promise<Count> | undefined;

  const bench: Workbench = {
    ...host,
    store,
    counter() {
      counter ??= loadCounter();
      return counter;
    },
    ratio: (model) => ratioOf(store.get(modelName(model)).readings),
    limit: (model) =>
      limitOf(
        model,
        lowest(host.budget(model), windowBudget(model)),
        store.get(modelName(model)).limitTokens,
      ),
    show({ budgetTokens, fitted }, tokens = fitted.estimateTokens) {
      if (!Number.isFinite(budgetTokens)) return;
      const size = `${formatCount(tokens)}/${formatCount(budgetTokens)}`;
      const ui = host.context()?.ui;
      ui?.setStatus(STATUS_KEY, `${fitted.cut ? "shaped" : "budget"} ${size}`);
    },
    record(sent, reply) {
      const { fitted, purpose, budgetTokens } = sent;
      const { estimateTokens, countedTokens, fill, cut } = fitted;
      const model = modelName(sent.model);
      const realTokens = realTokensOf(sent, reply);
      if (realTokens && countedTokens) {
        store.learn(model, (old) => ({
          ...old,
          readings: withReading(old.readings, countedTokens, realTokens),
        }));
      }
      if (!host.context() || !Number.isFinite(budgetTokens)) return;
      const cuts = Object.entries(cut?.saved ?? {}).filter(([, tokens]) => tokens > 0);
      host.pi.appendEntry<RequestRecord>(REQUEST_ENTRY, {
        version: 1,
        model,
        purpose,
        budgetTokens,
        estimateTokens,
        realTokens,
        fill,
        cuts: Object.fromEntries(cuts),
        pinned: cut?.pinned.length ? cut.pinned : undefined,
      });
      if (!purpose && realTokens) bench.show(sent, realTokens);
    },
  };
  return bench;
}
