// Runs a planner or a builder in a Pi session of its own, until it reports.
import { type AssistantMessage, contentText } from "@mariozechner/pi-ai";
import {
  type AgentSession,
  convertToLlm,
  type ExtensionAPI,
  getDocsPath,
} from "@mariozechner/pi-coding-agent";
import { isPool, messageOf, modelName, UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { type ChildSession, openChildSession } from "@pi-thrift/extension-kit/child-session";
import { knownQuirks } from "@pi-thrift/quota/services";
import { handOver } from "@pi-thrift/replies/history/handoff";
import { mendReplies } from "@pi-thrift/replies/session";
import { Stuck } from "../errors.ts";
import type { Failure } from "../models/failure.ts";
import { trackRetries } from "../models/retries.ts";
import { textOf, usedBy } from "../models/roles.ts";
import { followRole } from "../models/waterfall.ts";
import { RECALL_TOOL } from "../names.ts";
import { inCheckout } from "./confine.ts";
import { watchRequests } from "./requests.ts";
import { type Role, type RoleSession, withReportLast } from "./role.ts";
import { shellTools } from "./shell.ts";
import { createSizer, GO_ON, type Sizer } from "./sizer.ts";
import { sourceReader } from "./sources.ts";
import { createStepLimits } from "./step-limits.ts";
import { CHANGING_TOOLS, confineTools, describeCall } from "./tool-hooks.ts";
import type { SessionOptions } from "./types.ts";

const UNFIT: Failure = { action: "shrink", why: "It does not fit the model's budget." };

function viewOf(session: AgentSession, options: SessionOptions): RoleSession {
  const refusalOf: RoleSession["refusalOf"] = async (toolName, input) => {
    const call = { type: "tool_call" as const, toolCallId: crypto.randomUUID(), toolName, input };
    const answer = await session.extensionRunner.emitToolCall(call);
    return answer?.block ? (answer.reason ?? "A hook refused it.") : undefined;
  };
  const mayRead = async (path: string): Promise<boolean> => !(await refusalOf("read", { path }));
  return { refusalOf, read: sourceReader(options, mayRead) };
}

export async function runSession<Report extends object>(
  role: Role<Report>,
  given: SessionOptions,
): Promise<Report> {
  // Pi swallows what a hook throws, so whatever must end the session does it through this.
  const ending = new AbortController();
  const signal = AbortSignal.any([given.signal, ending.signal]);
  const onEvent: SessionOptions["onEvent"] = (event) => {
    try {
      given.onEvent(event);
    } catch (error) {
      ending.abort(error);
    }
  };
  const options = { ...given, signal, onEvent };
  const tool = role.tool.name;
  const following = followRole(options, role.name, onEvent);
  let model = await following.next();
  let moved = false;
  const limits = createStepLimits(options.config.stepRequests);
  let retries = trackRetries(options, model, onEvent);
  let child: ChildSession | undefined;
  let view: RoleSession;
  let sizer: Sizer | undefined;
  let report: Report | undefined;
  let failure: Failure | undefined;
  let sent: unknown;
  let [callFailed, changed] = [false, false];

  /** Gives what the model must put right, unless the report is taken. */
  async function consider(input: unknown): Promise<string | undefined> {
    const unread = (): string | undefined =>
      child?.session.agent.hasQueuedMessages()
        ? "The user has just said something. Read it first."
        : undefined;
    if (report || unread()) return unread();
    if (callFailed) return "A call that you sent with this one failed. See to it first.";
    const review = await role.review(input, view, changed);
    changed = false;
    if ("report" in review) {
      if (!unread()) report = review.report;
      return unread();
    }
    if (!review.fair) limits.rejected(plainLine(review.rejected, 300));
    return review.rejected;
  }

  function extension(pi: ExtensionAPI): void {
    const inputs = new Map<string, unknown>();
    confineTools(pi, options, {
      isReplaced: (name) => child?.extensionTools.has(name) ?? false,
      skillFolders: () =>
        child?.session.resourceLoader.getSkills().skills.map((it) => it.baseDir) ?? [],
    });
    for (const own of role.ownTools ?? []) pi.registerTool(own);
    pi.registerTool({
      ...role.tool,
      executionMode: "sequential",
      // Pi's own check is stricter than the role's, and names only the shape's faults.
      prepareArguments(input) {
        sent = input;
        return role.tool.blank;
      },
      async execute() {
        const problem = await consider(sent).catch((error) => {
          ending.abort(error);
          return messageOf(error);
        });
        if (problem) throw new Error(problem);
        return {
          content: [{ type: "text", text: "Recorded." }],
          details: undefined,
          terminate: true,
        };
      },
    });
    pi.on("before_agent_start", ({ systemPromptOptions: prompt }) => {
      // Pi's guide to its own manual would be a quarter of every request that a step makes.
      if (!prompt.customPrompt) prompt.sections.docs ??= `Pi's own manual: ${getDocsPath()}`;
    });
    pi.on("context", ({ messages }) => sizer && { messages: sizer.apply(messages) });
    // A pool mends the history for each member itself.
    pi.on("context", ({ messages }) =>
      moved && !isPool(model)
        ? { messages: handOver(convertToLlm(messages), new Set(knownQuirks(model))) }
        : undefined,
    );
    mendReplies(pi, options.pi.events);
    pi.on("message_end", ({ message }) => {
      if (message.role !== "assistant" || message.stopReason === "aborted") return undefined;
      // A hook may have made a reply of an error, or an error of a reply.
      if (failure && message.stopReason === "error") return undefined;
      [failure, callFailed] = [undefined, false];
      following.answered();
      if (message.stopReason !== "error") retries.end();
      limits.replied();
      onEvent(usedBy(message));
      const text = plainLine(textOf(message), 600);
      if (text) onEvent({ type: "said", text });
      return { message: withReportLast(message, tool) };
    });
    pi.on("tool_execution_start", ({ toolCallId, toolName, args }) => {
      inputs.set(toolCallId, args);
      if (toolName !== tool) limits.called(toolName, args);
    });
    pi.on("tool_execution_end", ({ toolCallId, toolName, result, isError }) => {
      const changes = CHANGING_TOOLS.includes(toolName) && !isError;
      changed ||= changes;
      callFailed ||= isError && toolName !== tool;
      onEvent({ type: "called", text: describeCall(toolName, inputs.get(toolCallId)), changes });
      const text = plainLine(contentText(result.content ?? []).slice(0, 2000), 300);
      onEvent({ type: "result", text, failed: isError });
    });
    pi.on("turn_end", ({ toolResults }, ctx) => {
      // A report that came alone ends the run by itself.
      if (report ? toolResults.length > 1 : toolResults.length > 0 && limits.spent()) ctx.abort();
    });
  }

  /** The model stopped with no report. Takes one from its text if that will do, and else nudges. */
  async function afterChat(reply: AssistantMessage | undefined): Promise<string | undefined> {
    const text = reply ? textOf(reply) : "";
    if (role.fromText && text.includes("{")) {
      try {
        sent = role.fromText(text);
      } catch (error) {
        limits.rejected(messageOf(error));
        return `That cannot be used: ${messageOf(error)}`;
      }
      return consider(sent);
    }
    limits.nudged(plainLine(text, 200));
    return `You have not finished: only a call to ${tool} ends your task. No one can answer here, so decide for yourself and go on.`;
  }

  async function recover(from: Failure, sizing: Sizer): Promise<void> {
    if (following.isSpent(from)) {
      [model, moved] = [await following.next(), true];
      retries = trackRetries(options, model, onEvent);
      onEvent({ type: "model", model: modelName(model) });
      return child?.session.setModel(model);
    }
    if (from.action === "wait" || from.action === "retry") return retries.wait(from);
    if (from.action === "shrink" && sizing.shrink(from)) return;
    throw cannotTake(from);
  }

  function cannotTake({ why }: Failure): UserError {
    const who = `The ${role.name}, ${modelName(model)},`;
    return new UserError(`${who} cannot take the request: ${plainLine(why, 400)}`);
  }

  async function converse(session: AgentSession, sizing: Sizer): Promise<Report> {
    let words: string | undefined = sizing.brief;
    for (;;) {
      signal.throwIfAborted();
      if (report) return report;
      const spent = limits.spent();
      if (spent) throw new Stuck(`The ${role.name} ${spent}`.replace(/[.!?]?$/, "."));
      if (sizing.wouldBeClipped()) throw cannotTake(UNFIT);
      failure = undefined;
      if (words) await session.prompt(words, { expandPromptTemplates: false, source: "extension" });
      else await session.sendCustomMessage(GO_ON, { triggerTurn: true });
      await session.waitForIdle();
      if (report || signal.aborted || limits.spent()) continue;
      const reply = session.messages.findLast((message) => message.role === "assistant");
      // Context shaping aborts a request that it cannot fit.
      if (reply?.stopReason === "aborted") failure ??= UNFIT;
      // Mending has given this reply up.
      if (reply?.stopReason === "error")
        failure ??= { action: "retry", why: `${reply.errorMessage}` };
      words = failure ? undefined : await afterChat(reply);
      if (failure) await recover(failure, sizing);
    }
  }

  signal.throwIfAborted();
  child = await openChildSession({
    ...options,
    model,
    extension,
    tools: (settings) => shellTools(options, settings),
    shownPath: (path) => inCheckout(options, path),
    onSideReply: (reply) => onEvent(usedBy(reply)),
  });
  const { session } = child;
  const stop = (): void => void session.abort();
  signal.addEventListener("abort", stop);
  try {
    if (!(await session.modelRuntime.checkAuth(model.provider))) {
      const way = 'Run /login, or name another model in "roles".';
      throw new UserError(`There is no key for ${modelName(model)}. ${way}`);
    }
    // Context shaping turns its own tool on and off.
    const recall = session.getActiveToolNames().filter((name) => name === RECALL_TOOL);
    const users = options.pi.getActiveTools().filter((name) => name !== RECALL_TOOL);
    const own = role.ownTools?.map(({ name }) => name) ?? [];
    session.setActiveToolsByName([...role.activeTools(users), ...own, tool, ...recall]);
    watchRequests(session, options, {
      role: role.name,
      waitedMs: () => retries.waitedMs,
      failed(found) {
        failure = found;
      },
      threw: (error) => ending.abort(error),
    });
    session.agent.steeringMode = "all";
    options.onStart?.({
      steer: (text) => session.agent.steer({ role: "user", content: text, timestamp: Date.now() }),
    });
    onEvent({ type: "model", model: modelName(model) });
    view = viewOf(session, options);
    sizer = createSizer(options, session, role.briefShares, await role.prepare(view));
    return await converse(session, sizer);
  } finally {
    signal.removeEventListener("abort", stop);
    ending.abort();
    await child.close();
  }
}
