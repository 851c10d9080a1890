// What makes a session a planner's or a builder's, and how its report is taken.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import type { ToolDefinition } from "@mariozechner/pi-coding-agent";
import type { ReadSource } from "./sources.ts";
import type { ToolSchema } from "./tools.ts";

/** What a role can ask of its session. */
export interface RoleSession {
  read: ReadSource;
  /** Why the user's hooks, or the checkout's bounds, refuse this call. Nothing is run. */
  refusalOf(tool: string, input: Record<string, unknown>): Promise<string | undefined>;
}

/** `rejected` is for the model to put right. It counts against it unless it is `fair`. */
export type Review<Report> = { report: Report } | { rejected: string; fair?: boolean };

export interface Role<Report> {
  name: "planner" | "builder";
  /** The tool that ends the conversation. */
  tool: ToolSchema;
  /** Given those that are active in the user's session. */
  activeTools(users: string[]): string[];
  ownTools?: ToolDefinition[];
  /** Of the room that Pi's prompt and the tools leave: at first, and once the work needs it. */
  briefShares: [first: number, least: number];
  prepare(session: RoleSession): Promise<(tokens: number) => string>;
  /** `changed` is whether a call may have changed files since the last review. */
  review(input: unknown, session: RoleSession, changed: boolean): Promise<Review<Report>>;
  /** The report in a chat reply, for a role that takes one. Throws what is wrong with it. */
  fromText?(text: string): unknown;
}

/** Pi runs calls in order, and a report must come after the edits that were sent with it. */
export function withReportLast(reply: AssistantMessage, tool: string): AssistantMessage {
  const calls = reply.content.filter((part) => part.type === "toolCall");
  const ordered = calls.toSorted((a, b) => Number(a.name === tool) - Number(b.name === tool));
  const content = reply.content.map((part) => {
    const call = part.type === "toolCall" && ordered[calls.indexOf(part)];
    // Gemini signs the first call of a reply, whichever it is.
    return call && call !== part ? { ...call, thoughtSignature: part.thoughtSignature } : part;
  });
  return { ...reply, content };
}
