// One role's conversation in Pi's session, as seen from Pi's events. `converse` drives it.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { messageOf, UserError } from "@pi-thrift/core/errors";
import type { PoolRequest } from "@pi-thrift/core/pool-request";
import { whatPiDoes } from "@pi-thrift/extension-kit/pi/errors";
import { plainLine } from "@pi-thrift/extension-kit/text";
import type { ErrorResponse } from "@pi-thrift/quota/refusals/refusal";
import { type Failure, failureOf, SILENCE } from "../models/failure.ts";
import type { Outage } from "../models/outage.ts";
import { usedBy } from "../models/roles.ts";
import type { Run } from "../run/run.ts";
import { createPatience, type Patience } from "./patience.ts";
import { type Aside, exchangesOf, type Message } from "./transcript.ts";

const IDLE_SECONDS = 15;

export interface Assignment<Report extends object> {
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
  refusal(tool: string, input: object): Promise<string | undefined> | string | undefined;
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
  readonly patience: Patience;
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
  heard(): void;
  replied(reply: AssistantMessage): void;
  calling(tool: string, input: object): Promise<string | undefined>;
  started(id: string, tool: string, input: unknown): void;
  ended(id: string, failed: boolean): void;
  turnEnded(results: number): void;
  settled(aborted: boolean): void;
}

export interface Framing {
  request(exchanges: Message[], asides: Aside[]): Message[];
  pooled: boolean;
  outage: Outage;
}

export function createConversation<Report extends object>(
  run: Run,
  assignment: Assignment<Report>,
  framing: Framing,
): Conversation {
  const id = crypto.randomUUID();
  const patience = createPatience(run.config.stepRequests);
  const stallMs = run.config.silenceSeconds * 1000;
  const asides: Aside[] = [];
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
    patience,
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
        round.error = new UserError(`Pi did not start the ${assignment.role}.`);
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
      for (const text of untold.splice(0)) asides.push({ after: exchanges.length, text });
      clearTimeout(silence);
      // A pool times its members itself.
      if (!framing.pooled) silence = setTimeout(() => halt({ failure: SILENCE }), stallMs);
      return framing.request(exchanges, asides);
    },
    validate(input) {
      if (untold.length > 0) throw new Error("The user has just said something. Read it first.");
      if (callFailed)
        throw new Error("A call that you sent with this one failed. See to it first.");
      try {
        report = assignment.parse(input);
        return report;
      } catch (cause) {
        patience.rejected(plainLine(messageOf(cause), 300));
        throw new Error(`${messageOf(cause)}. Put that right, and call ${assignment.tool} again.`, {
          cause,
        });
      }
    },
    accept: () =>
      safely(() => {
        if (report && !reported) assignment.onReport(report);
        reported = true;
      }),
    poolRequest: () => ({ unattended: { stallMs, waitedMs: framing.outage.waitedMs } }),
    sent(payload) {
      round.payload = payload;
      round.unsent = false;
    },
    responded(response) {
      round.response = response;
    },
    heard: () => silence?.refresh(),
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
        framing.outage.end();
        patience.replied();
        safely(() => run.record(usedBy(reply)));
      }
    },
    async calling(tool, input) {
      try {
        return reported ? "The task has ended." : await assignment.refusal(tool, input);
      } catch (error) {
        halt({ error });
        return messageOf(error);
      }
    },
    started(call, tool, input) {
      calls.set(call, { tool, input });
      if (tool !== assignment.tool) patience.called(tool, input);
    },
    ended(call, failed) {
      const { tool = assignment.tool, input } = calls.get(call) ?? {};
      calls.delete(call);
      if (failed) callFailed = true;
      else if (tool !== assignment.tool) safely(() => assignment.onCalled?.(tool, input));
    },
    turnEnded(results) {
      // A report that came alone has ended the run by itself.
      if (reported ? results > 1 : results > 0 && patience.spent()) halt();
    },
    settled(aborted) {
      round.aborted = aborted || round.reply?.stopReason === "aborted";
      settle?.();
    },
  };
}
