// The one part of mending that loads with Pi. Edits are mended here, and not in the stream, because
// they need the session's folder and the secrets that masking has put back.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { load } from "@pi-thrift/extension-kit";

/** `covers` says whether the session's model is one whose replies this extension mends. */
export function helpWithEdits(pi: ExtensionAPI, covers: (ctx: ExtensionContext) => boolean): void {
  pi.on("message_end", async ({ message }, ctx) => {
    if (message.role !== "assistant") return undefined;
    const edits = message.content.some(
      (block) => block.type === "toolCall" && block.name === "edit",
    );
    if (!edits || !covers(ctx)) return undefined;
    const mended = (await load(() => import("./mend-edits.ts"))).mendEdits(message, ctx.cwd);
    return mended === message ? undefined : { message: mended };
  });
  pi.on("tool_result", async (event, ctx) => {
    if (event.toolName !== "edit" || !event.isError || !covers(ctx)) return undefined;
    return (await load(() => import("./failed-edit.ts"))).withNearestLines(event, ctx.cwd);
  });
}
