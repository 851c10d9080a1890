// When Pi has swapped the session's model across a line, nothing is sent until the user chooses.
import type {
  ExtensionAPI,
  ExtensionContext,
  SessionStartEvent,
} from "@mariozechner/pi-coding-agent";
import { find, type ModelGuard, provide } from "@pi-thrift/core";
import { load } from "../lazy.ts";
import { say, warn } from "../output.ts";
import { detectSwap, type Swap } from "./detect.ts";
import { recordSwap } from "./wanted.ts";

const choice = (): Promise<typeof import("./choice.ts")> => load(() => import("./choice.ts"));

/** Several extensions install it. The first to see a session guards it, and the others do nothing. */
export function installModelGuard(pi: ExtensionAPI): void {
  let opened = false;
  let withdraw: (() => void) | undefined;
  let swap: Swap | undefined;
  /** The entries after this many hold what the user has done since the swap. */
  let entryCount = 0;
  /** The error with which the run under way must end. */
  let stopping: string | undefined;

  function hold(ctx: ExtensionContext, found: Swap | undefined): void {
    swap = found;
    if (found) entryCount = ctx.sessionManager.getEntries().length;
  }

  function open(ctx: ExtensionContext, reason: SessionStartEvent["reason"]): void {
    if (opened) return;
    opened = true;
    if (find(pi.events, "modelGuard")) return;
    withdraw = provide(pi.events, "modelGuard", guard);
    hold(ctx, detectSwap(pi, ctx, reason));
  }

  function waiting(ctx: ExtensionContext): Swap | undefined {
    // Another extension can send a prompt before this one has heard that the session started.
    open(ctx, "startup");
    if (!swap || stopping) return swap;
    // Entries also show a user who picked the current model again, for which Pi sends no event.
    const since = ctx.sessionManager.getEntries().slice(entryCount);
    if (since.some(({ type }) => type === "model_change")) swap = undefined;
    return swap;
  }

  function record(ctx: ExtensionContext, { wanted }: Swap): void {
    recordSwap(pi, wanted.name);
    hold(ctx, swap);
  }

  /** Undefined if requests may go. Otherwise the user has been given the reason that it returns. */
  async function refusal(ctx: ExtensionContext): Promise<string | undefined> {
    const found = waiting(ctx);
    return found && (stopping ?? (await choice()).requireChoice(pi, ctx, found));
  }

  const guard: ModelGuard = {
    unchosen(ctx) {
      const found = waiting(ctx);
      return found?.named ? undefined : found?.picked;
    },
    allows: async (ctx) => (await refusal(ctx)) === undefined,
    review: (ctx) => hold(ctx, detectSwap(pi, ctx, "resume")),
  };

  pi.on("session_start", async ({ reason }, ctx) => {
    open(ctx, reason);
    const found = waiting(ctx);
    if (!found || found.named) return;
    const { name, source } = found.wanted;
    if (source === "stopped" && (await (await choice()).select(pi, ctx, name))) {
      if (ctx.hasUI) say(ctx, `Back on ${name}.`);
    } else if (ctx.hasUI) {
      warn(ctx, `Pi picked ${found.picked} in place of ${name}. Nothing is sent until you choose.`);
    }
  });

  pi.on("input", async ({ text, source }, ctx) => {
    // An RPC client waits for its prompt's run to end, so it gets a run that fails.
    if (ctx.mode === "rpc" || (await guard.allows(ctx))) return undefined;
    if (ctx.mode === "tui" && source !== "extension") {
      ctx.ui.setEditorText([ctx.ui.getEditorText(), text].filter(Boolean).join("\n\n"));
    }
    return { action: "handled" };
  });
  pi.on("session_before_compact", async (_event, ctx) =>
    (await guard.allows(ctx)) ? undefined : { cancel: true },
  );
  pi.on("session_before_tree", async ({ preparation }, ctx) =>
    !preparation.userWantsSummary || (await guard.allows(ctx)) ? undefined : { cancel: true },
  );

  // A run that has started, over RPC or by another extension, can only be aborted. Pi records its
  // own pick in between these two events, so the first looks for a choice while that can be trusted.
  pi.on("before_agent_start", async (_event, ctx) => {
    stopping = await refusal(ctx);
  });
  pi.on("turn_start", async (_event, ctx) => {
    stopping = await refusal(ctx);
    if (!stopping || !swap) return;
    record(ctx, swap);
    ctx.abort();
  });
  pi.on("message_end", ({ message }) =>
    stopping && message.role === "assistant"
      ? { message: { ...message, stopReason: "error", errorMessage: stopping } }
      : undefined,
  );
  pi.on("agent_end", () => {
    stopping = undefined;
  });

  pi.on("session_shutdown", ({ reason }, ctx) => {
    const found = swap && waiting(ctx);
    if (found && !found.named && reason === "reload") record(ctx, found);
    withdraw?.();
  });
}
