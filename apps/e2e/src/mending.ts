// A Pi extension that mends any model's replies, as a build's sessions do, and blocks `rm`.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { mendReplies } from "@pi-thrift/replies/session";

export default function mending(pi: ExtensionAPI): void {
  mendReplies(pi);
  pi.on("tool_call", ({ input }) =>
    JSON.stringify(input).includes("rm ") ? { block: true, reason: "Not allowed." } : undefined,
  );
}
