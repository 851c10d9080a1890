// Pi sends `!command` output, extension messages and summaries in the user's role. Only before
// that conversion can they be told from what the user typed.
import type { Message } from "@mariozechner/pi-ai";
import { convertToLlm } from "@mariozechner/pi-coding-agent";
import { fingerprintOf, type PartKind } from "./part.ts";

export type AgentMessages = Parameters<typeof convertToLlm>[0];

const KIND_BY_ROLE: Record<string, PartKind> = {
  bashExecution: "shell",
  custom: "extension",
  branchSummary: "extension",
  compactionSummary: "summary",
};

/** Gives the kind of each of these messages once Pi has converted it. */
export function kindsIn(messages: AgentMessages): (converted: Message) => PartKind {
  const kinds = new Map<string, PartKind>();
  for (const message of messages) {
    const kind = KIND_BY_ROLE[message.role];
    if (kind)
      for (const converted of convertToLlm([message])) kinds.set(fingerprintOf(converted), kind);
  }
  return (converted) => kinds.get(fingerprintOf(converted)) ?? "user";
}
