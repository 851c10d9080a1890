// Puts a reply's edits into their files' indentation, before any of its calls runs.
import type { AssistantMessage, ToolCall } from "@mariozechner/pi-ai";
import { fileOf, replacementsOf } from "@pi-thrift/extension-kit/pi/tools";
import { editedText } from "./file-text.ts";
import { reindent } from "./indentation.ts";

function mendEdit(call: ToolCall, earlier: ToolCall[], cwd: string): ToolCall {
  const edits = call.name === "edit" ? replacementsOf(call.arguments) : [];
  const file = edits.length > 0 ? editedText(call.arguments, cwd) : undefined;
  const before = earlier.filter((each) => fileOf(each, cwd) === fileOf(call, cwd));
  if (!file || before.some(({ name }) => name === "write")) return call;
  // The text may be there by the time that this call runs.
  const coming = before.flatMap((each) => replacementsOf(each.arguments));
  const mended = edits.map((edit) =>
    coming.some(({ newText }) => newText.includes(edit.oldText))
      ? edit
      : (reindent(file, edit) ?? edit),
  );
  if (mended.every((edit, at) => edit === edits[at])) return call;
  const fields = "edits" in call.arguments ? { edits: mended } : mended[0];
  return { ...call, arguments: { ...call.arguments, ...fields } };
}

/** The same object, if there was nothing to mend. */
export function mendEdits(reply: AssistantMessage, cwd: string): AssistantMessage {
  const earlier: ToolCall[] = [];
  const content = reply.content.map((block) => {
    if (block.type !== "toolCall") return block;
    const mended = mendEdit(block, earlier, cwd);
    earlier.push(block);
    return mended;
  });
  return content.every((block, at) => block === reply.content[at]) ? reply : { ...reply, content };
}
