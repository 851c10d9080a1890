// The build's pushes. They go out in order, in the background, and never hold the build up.
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS, messageOf } from "@pi-thrift/core";
import type { MaskText } from "@pi-thrift/secrets/session";
import type { Notify } from "../settings.ts";
import { Denied, type Push, publish, serverOf, subscribe } from "./ntfy.ts";

/** ntfy refills a visitor's allowance by one request in this time. */
const RECONNECT_MS = 5_000;
/** A connection that has died without a word is replaced after this long. */
const CONNECTION_MS = 5 * MINUTE_MS;
const LAST_PUSH_MS = 3_000;

const STYLES = {
  plan: { tags: ["clipboard"], priority: 4 },
  graded: { tags: ["memo"], priority: 2 },
  waiting: { tags: ["hourglass"], priority: 2 },
  needed: { tags: ["raising_hand"], priority: 4 },
  passed: { tags: ["white_check_mark"], priority: 3 },
  unverified: { tags: ["grey_question"], priority: 3 },
  failed: { tags: ["x"], priority: 4 },
  blocked: { tags: ["no_entry"], priority: 4 },
  cancelled: { tags: ["wastebasket"], priority: 2 },
};

type Tap = "approve" | "cancel";

export interface Phone {
  canApprove: boolean;
  /** Whether it was sent. Never rejects. */
  push(
    kind: keyof typeof STYLES,
    title: string,
    message: string,
    buttons?: Push["buttons"],
  ): Promise<boolean>;
  /** Pushes the plan. Gives the first tap on its buttons, or undefined if none can come. */
  askApproval(
    title: string,
    plan: string,
    nonce: string,
    signal: AbortSignal,
    /** For another question than the plan's: its style, and the words for yes and no. */
    other?: { kind: keyof typeof STYLES; labels: readonly [string, string] },
  ): Promise<Tap | undefined>;
  /** Gives the last pushes a moment to leave. */
  close(): Promise<void>;
}

export function createPhone(notify: Notify, mask: MaskText, warn: (text: string) => void): Phone {
  const { topic, replyTopic } = notify;
  const closed = new AbortController();
  let queue = Promise.resolve(true);
  let lastWarning: string | undefined;

  function complain(text: string): void {
    if (text !== lastWarning) warn(text);
    lastWarning = text;
  }

  async function listen(
    replies: string,
    nonce: string,
    signal: AbortSignal,
  ): Promise<Tap | undefined> {
    while (!signal.aborted) {
      const stale = AbortSignal.timeout(CONNECTION_MS);
      try {
        const either = AbortSignal.any([signal, stale]);
        for await (const body of subscribe(serverOf(notify), replies, either)) {
          if (body === `approve ${nonce}`) return "approve";
          if (body === `cancel ${nonce}`) return "cancel";
        }
      } catch (error) {
        if (signal.aborted || stale.aborted) continue;
        complain(
          `Cannot hear the phone: ${error instanceof Denied ? error.message : "the connection to ntfy failed"}.`,
        );
        if (error instanceof Denied) return undefined;
      }
      await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
    }
    return undefined;
  }

  const phone: Phone = {
    canApprove: replyTopic !== undefined,
    push(kind, title, message, buttons) {
      queue = queue.then(async () => {
        if (!topic) return false;
        try {
          const server = serverOf(notify);
          const masked = { title: await mask(title), message: await mask(message) };
          await publish(server, topic, { ...STYLES[kind], ...masked, buttons }, closed.signal);
          lastWarning = undefined;
          return true;
        } catch (error) {
          complain(`A push was not sent: ${messageOf(error)}.`);
          return false;
        }
      });
      return queue;
    },
    async askApproval(title, plan, nonce, signal, other) {
      const [yes, no] = other?.labels ?? ["Approve", "Cancel"];
      const buttons =
        replyTopic === undefined
          ? undefined
          : [
              { label: yes, topic: replyTopic, body: `approve ${nonce}` },
              { label: no, topic: replyTopic, body: `cancel ${nonce}` },
            ];
      const sent = phone.push(other?.kind ?? "plan", title, plan, buttons);
      return replyTopic && (await sent) ? listen(replyTopic, nonce, signal) : undefined;
    },
    async close() {
      const timer = setTimeout(
        () => closed.abort(new Error("ntfy did not answer in time")),
        LAST_PUSH_MS,
      );
      await queue;
      clearTimeout(timer);
    },
  };
  return phone;
}
