// Hands Pi's events to the conversation that is on, if one is.
import { type ExtensionAPI, getDocsPath } from "@mariozechner/pi-coding-agent";
import { Text } from "@mariozechner/pi-tui";
import { markPoolRequests } from "@pi-thrift/core";
import type { Conversation } from "./conversation.ts";
import { REPORTING_TOOLS } from "./tools.ts";

export interface EventRouter {
  current?: Conversation;
}

export function routeEvents(pi: ExtensionAPI): EventRouter {
  const router: EventRouter = {};
  for (const tool of REPORTING_TOOLS) {
    pi.registerTool({
      ...tool,
      defaultActive: false,
      // In order, so that a report comes after the edits that were sent with it.
      executionMode: "sequential",
      prepareArguments(input) {
        if (!router.current) throw new Error("No build is running.");
        return router.current.validate(input);
      },
      async execute() {
        router.current?.accept();
        return {
          content: [{ type: "text", text: "Recorded." }],
          details: undefined,
          terminate: true,
        };
      },
      renderCall: (_input, theme) => new Text(theme.fg("toolTitle", theme.bold(tool.label)), 0, 0),
    });
  }
  pi.on("before_agent_start", ({ systemPromptOptions: options }) => {
    // Pi's guide to its own manual would be a quarter of every request that a step makes.
    if (router.current && !options.customPrompt)
      options.sections.docs ??= `Pi's own manual: ${getDocsPath()}`;
  });
  markPoolRequests(pi, () => router.current?.poolRequest());
  pi.on("before_provider_request", ({ payload }, ctx) => {
    if (!ctx.signal?.aborted) router.current?.sent(payload);
  });
  pi.on("after_provider_response", (response) => router.current?.responded(response));
  pi.on("message_update", () => router.current?.streamed());
  pi.on("message_end", ({ message }) => {
    if (message.role === "assistant") router.current?.replied(message);
  });
  pi.on("tool_call", async ({ toolName, input }) => {
    const reason = await router.current?.calling(toolName, input);
    return reason ? { block: true, reason } : undefined;
  });
  pi.on("tool_execution_start", ({ toolCallId, toolName, args }) =>
    router.current?.started(toolCallId, toolName, args),
  );
  pi.on("tool_execution_end", ({ toolCallId, isError }) =>
    router.current?.ended(toolCallId, isError),
  );
  pi.on("turn_end", ({ toolResults }) => router.current?.turnEnded(toolResults.length));
  pi.on("agent_settled", (event) => router.current?.settled(event.aborted));
  // Compaction would summarize the whole session, of which a step sees nothing.
  pi.on("session_before_compact", () => (router.current ? { cancel: true } : undefined));
  return router;
}
