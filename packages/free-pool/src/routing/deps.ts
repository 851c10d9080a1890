// All that routing needs from outside. Pi supplies one; the benchmark supplies simulated time.
import type { AssistantMessage, Message } from "@mariozechner/pi-ai";
import type { Shaping } from "@pi-thrift/core";
import type { RequestOutcome } from "@pi-thrift/quota/ledger/record";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import type { Connection, Lookup } from "../connections.ts";
import type { Member } from "../settings.ts";
import type { WriteBehind } from "../state/write-behind.ts";
import type { Candidate } from "./availability.ts";
import type { Skipped } from "./schedule.ts";

export interface OutgoingRequest {
  member: Member;
  candidate: Candidate;
  messages: Message[];
  /** The conversation before it was fitted to the member. */
  history: Message[];
}

export interface Attempt {
  /** As the member ended it. There is none if the member never ended it. */
  message: AssistantMessage | undefined;
  /** Whether any of its output has been passed on. */
  begun: boolean;
  /** Whether the reply had to be mended. */
  mended?: boolean;
  outcome: RequestOutcome;
}

export interface Charge {
  /** Undefined if the member may have billed, but reported no cost. */
  usd: number | undefined;
}

export interface RoutingDeps {
  now(): number;
  cancelled(): boolean;
  ledger: WriteBehind<Ledger>;
  lookup: Lookup;
  shaping: Shaping | undefined;
  send(outgoing: OutgoingRequest): Promise<Attempt>;
  spend(model: string, charge: Charge): void;
  /** Undefined where nobody can be asked. An answer is put in the request's `consent`. */
  billing?: { isOpen(provider: string): boolean; ask(connection: Connection): Promise<void> };
  /** Returns early if the response is cancelled. */
  wait(untilMs: number, model: string): Promise<void>;
  /** Whether the user wants to wait longer than the pool's own limit. */
  offerToWait(next: Skipped & { kind: "wait" }): Promise<boolean>;
}
