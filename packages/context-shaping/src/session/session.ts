// One Pi session's shaping, put together from its parts.
import type {
  AgentToolResult,
  ToolResultEvent,
  ToolResultEventResult,
} from "@mariozechner/pi-coding-agent";
import { LEDGER_FILE, modelName } from "@pi-thrift/core";
import { statePath } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { tokenRatio } from "@pi-thrift/quota/size/calibration";
import { withNearestLines } from "@pi-thrift/replies/edits/failed-edit";
import { type Count, loadCounter } from "../counting/counter.ts";
import { type RecallInput, recallPage } from "../shaping/recall.ts";
import type { SessionDeps } from "./deps.ts";
import { createFolding, type Folding } from "./folding.ts";
import { openLedger } from "./ledger.ts";
import { createRequests, type Requests } from "./requests.ts";

export interface ShapingSession {
  deps: SessionDeps;
  requests: Requests;
  folding: Folding;
  onToolResult(event: ToolResultEvent, cwd: string): ToolResultEventResult | undefined;
  recall(input: RecallInput): Promise<AgentToolResult<undefined>>;
}

/** Of the room that the prompt and tools leave. */
const PAGE_SHARE = 0.4;
const PAGE_TOKENS = { least: 100, most: 12_000 };

export function createSession(given: Omit<SessionDeps, "ledger" | "counter">): ShapingSession {
  const ledger = openLedger(statePath(LEDGER_FILE), (problem) => {
    const ctx = given.context();
    if (ctx) warn(ctx, problem);
  });
  let loading: Promise<Count> | undefined;
  function counter(): Promise<Count> {
    loading ??= loadCounter();
    return loading;
  }
  const deps = { ...given, ledger, counter };
  const folding = createFolding(deps);
  const requests = createRequests(deps, folding.folds);

  /** How much a tool result can hold and still be sent whole. */
  function pageTokens(): number {
    const last = requests.last();
    if (!last) return PAGE_TOKENS.least;
    const ratio = tokenRatio(ledger.read(), modelName(last.model), "o200k");
    const room = (last.budgetTokens - (last.fitted.fill.prompt ?? 0)) / ratio;
    return Math.min(PAGE_TOKENS.most, Math.max(PAGE_TOKENS.least, room * PAGE_SHARE));
  }

  return {
    deps,
    requests,
    folding,
    // The lines that an edit missed may be ones that were cut.
    onToolResult: (event, cwd) =>
      requests.last()?.fitted.cut ? withNearestLines(event, cwd) : undefined,
    async recall(input) {
      const turns = requests.last()?.fitted.history.turns ?? [];
      const content = recallPage(turns, input, pageTokens(), await counter());
      return { content, details: undefined };
    },
  };
}
