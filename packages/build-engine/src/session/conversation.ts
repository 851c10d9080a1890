// One role's conversation in Pi's session, as seen from Pi's events. `runRole` drives it.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { messageOf, type PoolRequest, UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { whatPiDoes } from "@pi-thrift/extension-kit/pi/errors";
import type { ErrorResponse } from "@pi-thrift/quota/refusals/refusal";
import type { RoleDeps } from "../models/deps.ts";
import { type Failure, failureOf, SILENCE } from "../models/failure.ts";
import type { OutageTracker } from "../models/outage.ts";
import { usedBy } from "../models/roles.ts";
import { createStepLimits, type StepLimits } from "./step-limits.ts";
import { exchangesOf, type Interjection, type Message } from "./transcript.ts";

const IDLE_SECONDS = 15;

export interface RoleTask<Report extends object> {
  role: "planner" | "builder";
  title: string;
  /** The tool that ends the conversation. */
  tool: string;
  tools(own: string[]): string[];
  brief(tokens: number): string;
  /** Throws what the model must put right. */
  parse(input: unknown): Report;
  /** Whether a report written as a chat reply will do. */
  acceptsText: boolean;
  /** Why a call must not run. Throws to stop the build. */
  blockReason(tool: string, input: object): Promise<string | undefined> | string | undefined;
  onCalled?(tool: string, input: unknown): void;
  onReport(report: Report): void;
}

/** What one run of Pi's agent came to. */
export interface Round {
  reply?: AssistantMessage;
  /** Of the last request. Pi before 1.6.1 shows none for an error, and no Pi shows the body. */
  response?: ErrorResponse;
  payload?: unknown;
  failure?: Failure;
  /** Set if we ended the run, and the user did not. */
  halted?: boolean;
  aborted?: boolean;
  /** Whether the last request was made ready and never sent. */
  unsent?: boolean;
  /** Pi swallows what a handler throws, so it is carried out here. */
  error?: unknown;
}

export interface Conversation {
  readonly id: string;
  readonly limits: StepLimits;
  readonly reported: boolean;
  /** Resolves when Pi has settled. */
  round(start: () => void): Promise<Round>;
  /** Puts words before the model with its next request. */
  tell(text: string): void;
  context(messages: Message[]): Message[];
  validate(input: unknown): object;
  accept(): void;
  poolRequest(): PoolRequest;
  sent(payload: unknown): void;
  responded(response: ErrorResponse): void;
  streamed(): void;
  replied(reply: AssistantMessage): void;
  calling(tool: string, input: object): Promise<string | undefined>;
  started(id: string, tool: string, input: unknown): void;
  ended(id: string, failed: boolean): void;
  turnEnded(results: number): void;
  settled(aborted: boolean): void;
}

export interface ConversationOptions {
  request(exchanges: Message[], interjections: Interjection[]): Message[];
  pooled: boolean;
  outage: OutageTracker;
}

export function createConversation<Report extends object>(
  run: RoleDeps,
  task: RoleTask<Report>,
  options: ConversationOptions,
): Conversation {
  const id = crypto.randomUUID();
  const limits = createStepLimits(run.config.stepRequests);
  const stallMs = run.config.silenceSeconds * 1000;
  const interjections: Interjection[] = [];
  const untold: string[] = [];
  const calls = new Map<string, { tool: string; input: unknown }>();
  let round: Round = {};
  let settle: (() => void) | undefined;
  let silence: NodeJS.Timeout | undefined;
  let report: Report | undefined;
  let reported = false;
  let callFailed = false;

  function halt(why: Round = {}): void {
    Object.assign(round, why, { halted: true });
    run.ctx.abort();
  }

  function safely(action: () => void): void {
    try {
      action();
    } catch (error) {
      halt({ error });
    }
  }

  return {
    id,
    limits,
    get reported() {
      return reported;
    },
    async round(start) {
      round = {};
      const stop = (): void => halt();
      run.signal.addEventListener("abort", stop);
      const over = Promise.withResolvers<void>();
      settle = over.resolve;
      start();
      // Pi sends no event for a run that fails before it has begun.
      let idleChecks = 0;
      const watchdog = setInterval(() => {
        idleChecks = run.ctx.isIdle() ? idleChecks + 1 : 0;
        if (idleChecks < IDLE_SECONDS) return;
        round.error = new UserError(`Pi did not start the ${task.role}.`);
        over.resolve();
      }, 1000);
      await over.promise;
      clearInterval(watchdog);
      clearTimeout(silence);
      run.signal.removeEventListener("abort", stop);
      return round;
    },
    tell: (text) => untold.push(text),
    context(messages) {
      const exchanges = exchangesOf(messages, id);
      round.unsent = !run.ctx.signal?.aborted;
      round.response = undefined;
      for (const text of untold.splice(0)) interjections.push({ after: exchanges.length, text });
      clearTimeout(silence);
      // A pool times its members itself.
      if (!options.pooled) silence = setTimeout(() => halt({ failure: SILENCE }), stallMs);
      return options.request(exchanges, interjections);
    },
    validate(input) {
      if (untold.length > 0) throw new Error("The user has just said something. Read it first.");
      if (callFailed)
        throw new Error("A call that you sent with this one failed. See to it first.");
      try {
        report = task.parse(input);
        return report;
      } catch (cause) {
        limits.rejected(plainLine(messageOf(cause), 300));
        throw new Error(`${messageOf(cause)}. Put that right, and call ${task.tool} again.`, {
          cause,
        });
      }
    },
    accept: () =>
      safely(() => {
        if (report && !reported) task.onReport(report);
        reported = true;
      }),
    poolRequest: () => ({ unattended: { stallMs, waitedMs: options.outage.waitedMs } }),
    sent(payload) {
      round.payload = payload;
      round.unsent = false;
    },
    responded(response) {
      round.response = response;
    },
    streamed: () => silence?.refresh(),
    replied(reply) {
      clearTimeout(silence);
      silence = undefined;
      callFailed = false;
      if (round.halted) return;
      round.reply = reply;
      if (reply.stopReason === "error") {
        round.failure = failureOf(reply, round.response);
        // Pi would retry on a schedule of its own, and then give up.
        if (whatPiDoes(reply) === "retry" || round.failure.action !== "shrink") halt();
      } else if (reply.stopReason !== "aborted") {
        round.failure = undefined;
        options.outage.end();
        limits.replied();
        safely(() => run.record(usedBy(reply)));
      }
    },
    async calling(tool, input) {
      try {
        return reported ? "The task has ended." : await task.blockReason(tool, input);
      } catch (error) {
        halt({ error });
        return messageOf(error);
      }
    },
    started(call, tool, input) {
      calls.set(call, { tool, input });
      if (tool !== task.tool) limits.called(tool, input);
    },
    ended(call, failed) {
      const { tool = task.tool, input } = calls.get(call) ?? {};
      calls.delete(call);
      if (failed) callFailed = true;
      else if (tool !== task.tool) safely(() => task.onCalled?.(tool, input));
    },
    turnEnded(results) {
      // A report that came alone has ended the run by itself.
      if (reported ? results > 1 : results > 0 && limits.spent()) halt();
    },
    settled(aborted) {
      round.aborted = aborted || round.reply?.stopReason === "aborted";
      settle?.();
    },
  };
}
