// One Pi session's shaping, put together from its parts.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import type {
  AgentToolResult,
  ExtensionContext,
  SessionBeforeCompactEvent,
  SessionBeforeCompactResult,
  SessionBeforeTreeEvent,
  SessionBeforeTreeResult,
  ToolResultEvent,
  ToolResultEventResult,
} from "@mariozechner/pi-coding-agent";
import { type RecallInput, recallPage } from "../shaping/recall.ts";
import { compact, summarizeBranch } from "./compaction.ts";
import { isMissedEdit, withCurrentLines } from "./failed-edit.ts";
import { createFolding } from "./folding.ts";
import { createRecovery, type Recovery } from "./recovery.ts";
import { createRequests, type Requests } from "./requests.ts";
import { createWorkbench, type Host } from "./workbench.ts";

export interface Session
  extends Pick<Requests, "beforeRequest" | "fit" | "clampOutput" | "onHeaders">,
    Pick<Recovery, "beforeSettle"> {
  onReply(reply: AssistantMessage, ctx: ExtensionContext): void;
  onToolResult(
    event: ToolResultEvent,
    ctx: ExtensionContext,
  ): Promise<ToolResultEventResult | undefined>;
  onBusy(): void;
  onIdle(ctx: ExtensionContext): void;
  recall(input: RecallInput): Promise<AgentToolResult<undefined>>;
  compact(
    event: SessionBeforeCompactEvent,
    ctx: ExtensionContext,
  ): Promise<SessionBeforeCompactResult>;
  summarizeBranch(
    event: SessionBeforeTreeEvent,
    ctx: ExtensionContext,
  ): Promise<SessionBeforeTreeResult | undefined>;
  close(): Promise<void>;
}

/** Of the room that the prompt and tools leave. */
const PAGE_SHARE = 0.4;
const PAGE_TOKENS = { least: 100, most: 12_000 };

export function createSession(host: Host): Session {
  const bench = createWorkbench(host);
  const folding = createFolding(bench);
  const requests = createRequests(bench, folding.folds);
  const recovery = createRecovery(requests);

  /** How much a tool result can hold and still be sent whole. */
  function pageTokens(): number {
    const last = requests.last();
    const room = last
      ? (last.budgetTokens - (last.fitted.fill.prompt ?? 0)) / bench.ratio(last.model)
      : 0;
    return Math.min(PAGE_TOKENS.most, Math.max(PAGE_TOKENS.least, room * PAGE_SHARE));
  }

  return {
    beforeRequest: requests.beforeRequest,
    fit: requests.fit,
    clampOutput: requests.clampOutput,
    onHeaders: requests.onHeaders,
    beforeSettle: recovery.beforeSettle,
    onReply(reply, ctx) {
      const attempt = requests.onReply(reply);
      recovery.onReply(reply, attempt);
      if (attempt && !reply.errorMessage) folding.onReply(attempt, ctx);
    },
    async onToolResult(event, { cwd }) {
      const fitted = requests.last()?.fitted;
      if (!fitted?.cut || !isMissedEdit(event)) return undefined;
      const count = await bench.counter();
      return withCurrentLines(event, { cwd, parts: fitted.parts, tokens: pageTokens(), count });
    },
    onBusy: folding.onBusy,
    onIdle(ctx) {
      recovery.reset();
      folding.onIdle(requests.last(), ctx);
    },
    async recall(input) {
      const turns = requests.last()?.fitted.history.turns ?? [];
      return {
        content: recallPage(turns, input, pageTokens(), await bench.counter()),
        details: undefined,
      };
    },
    compact: (event, ctx) => compact(bench, event, ctx),
    summarizeBranch: (event, ctx) => summarizeBranch(bench, event, ctx),
    async close() {
      folding.close();
      await bench.store.saved();
    },
  };
}
