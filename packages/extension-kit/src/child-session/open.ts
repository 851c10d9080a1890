// A Pi session inside the user's, in another folder. It uses the user's session's own providers, so
// there is one pool and one catalog, and their policy and masking are those of the user's folder.
import type { Api, AssistantMessage, Model } from "@mariozechner/pi-ai";
import {
  type AgentSession,
  createAgentSession,
  createEventBus,
  type ExtensionAPI,
  type ExtensionContext,
  type ExtensionFactory,
  type ExtensionUIContext,
  SessionManager,
  SettingsManager,
  type ToolDefinition,
} from "@mariozechner/pi-coding-agent";
import { find, modelName, provide } from "@pi-thrift/core";
import { PROJECT_ENTRY } from "../host.ts";
import { warn } from "../output.ts";
import { borrowModels } from "../pi/borrow-models.ts";
import { plainLine } from "../text.ts";
import { loadChildResources } from "./resources.ts";

export interface ChildOptions {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  cwd: string;
  model: Model<Api>;
  /** Runs after the user's own. */
  extension: ExtensionFactory;
  /** Replacements for Pi's own tools. One that the user's extensions replace is left to them. */
  tools(settings: SettingsManager): ToolDefinition[];
  shownPath(path: string): string;
  /** For a request that an extension made outside the conversation, such as a fold. */
  onSideReply(reply: AssistantMessage): void;
  /** Closes the dialogs that the child's extensions have open. */
  signal: AbortSignal;
}

export interface ChildSession {
  session: AgentSession;
  /** The names of the tools that extensions supply. */
  extensionTools: Set<string>;
  close(): Promise<void>;
}

/** Pi shows one dialog at a time, and a second would leave the first unanswered for ever. */
let lastDialog: Promise<unknown> = Promise.resolve();

let lastWarning: string | undefined;

/** As in RPC mode: a hook can still ask the user, but cannot draw on their screen. */
function dialogsOnly(
  none: ExtensionUIContext,
  { ui }: ExtensionContext,
  closed: AbortSignal,
): ExtensionUIContext {
  function inTurn<Answer>(
    given: { signal?: AbortSignal } | undefined,
    show: (options: { signal: AbortSignal }) => Promise<Answer>,
  ): Promise<Answer> {
    const signal = AbortSignal.any([closed, given?.signal ?? closed]);
    const answer = lastDialog.then(() => show({ ...given, signal }));
    lastDialog = answer.catch(() => {});
    return answer;
  }
  return {
    ...none,
    theme: ui.theme,
    // Greetings, and most warnings, would come again with every session.
    notify(text, level = "info") {
      if (level !== "info" && text !== lastWarning) ui.notify(text, level);
      if (level !== "info") lastWarning = text;
    },
    select: (title, choices, given) => inTurn(given, (it) => ui.select(title, choices, it)),
    confirm: (title, text, given) => inTurn(given, (it) => ui.confirm(title, text, it)),
    input: (title, hint, given) => inTurn(given, (it) => ui.input(title, hint, it)),
  };
}

/** Pi's own retries and compaction are off: what to do about a failure is the caller's to decide. */
export async function openChildSession(options: ChildOptions): Promise<ChildSession> {
  const { pi, ctx, cwd, model, signal } = options;
  const eventBus = createEventBus();
  provide(eventBus, "parentSession", {});
  for (const name of ["freeModels", "capacity"] as const) {
    const contract = find(pi.events, name);
    if (contract) provide(eventBus, name, contract);
  }
  const projectTrusted = ctx.isProjectTrusted();
  const settingsManager = SettingsManager.create(ctx.cwd, undefined, { projectTrusted });
  const resourceLoader = await loadChildResources({
    ...options,
    from: ctx.cwd,
    settingsManager,
    eventBus,
  });
  settingsManager.applyOverrides({ retry: { enabled: false }, compaction: { enabled: false } });
  const complain = (path: string, error: string): void =>
    warn(ctx, `In a build's session, ${path} failed: ${plainLine(error, 300)}`);
  const { extensions, errors } = resourceLoader.getExtensions();
  for (const { path, error } of errors) complain(path, error);
  const extensionTools = new Set(extensions.flatMap(({ tools }) => [...tools.keys()]));

  const sessionManager = SessionManager.inMemory(cwd);
  sessionManager.appendCustomEntry(PROJECT_ENTRY, ctx.cwd);
  const isUsers = ctx.model && modelName(ctx.model) === modelName(model);
  const { session } = await createAgentSession({
    cwd,
    model,
    thinkingLevel: isUsers ? pi.getThinkingLevel() : undefined,
    modelRuntime: borrowModels(ctx, (asked, context, given) => {
      const events = ctx.modelRegistry.streamSimple(asked, context, given);
      if (given?.sessionId !== sessionManager.getSessionId())
        void events.result().then((reply) => reply.errorMessage ?? options.onSideReply(reply));
      return events;
    }),
    customTools: options.tools(settingsManager).filter(({ name }) => !extensionTools.has(name)),
    resourceLoader,
    settingsManager,
    sessionManager,
  });
  const runner = session.extensionRunner;
  await session.bindExtensions({
    mode: ctx.hasUI ? "rpc" : ctx.mode,
    uiContext: ctx.hasUI ? dialogsOnly(runner.getUIContext(), ctx, signal) : undefined,
    onError: ({ extensionPath, error }) => complain(extensionPath, error),
  });
  // The user's pool has this session's requests fitted by this session's own shaping.
  const shaping = find(eventBus, "shaping");
  const withdraw = shaping && provide(pi.events, "shaping", shaping, session.sessionId);
  return {
    session,
    extensionTools,
    async close() {
      await runner.emit({ type: "session_shutdown", reason: "quit" });
      session.dispose();
      withdraw?.();
    },
  };
}
