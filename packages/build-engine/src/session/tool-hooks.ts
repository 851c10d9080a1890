// What happens around each tool call of a session: it is kept in the checkout, and shown.
import { resolve } from "node:path";
import { contentText } from "@mariozechner/pi-ai";
import { type ExtensionAPI, getDocsPath } from "@mariozechner/pi-coding-agent";
import { plainLine } from "@pi-thrift/extension-kit";
import { runProgram } from "@pi-thrift/extension-kit/run-program";
import { restoreInToolCalls } from "@pi-thrift/secrets/hook";
import { commandRefusal, placePath } from "./confine.ts";
import { preludeFor, SHELL_TOOLS } from "./shell.ts";
import type { SessionOptions } from "./types.ts";

export const READING_TOOLS = ["read", "grep", "find", "ls"];
const WRITING_TOOLS = ["write", "edit"];
export const CHANGING_TOOLS = [...WRITING_TOOLS, ...SHELL_TOOLS];

export interface ToolSetting {
  /** Whether an extension supplies this tool in place of Pi. */
  isReplaced(tool: string): boolean;
  skillFolders(): string[];
}

export function describeCall(tool: string, input: unknown): string {
  const { command, path, pattern, question } = Object(input);
  return plainLine(`${tool} ${command ?? pattern ?? path ?? question ?? ""}`, 160);
}

export function confineTools(
  pi: ExtensionAPI,
  options: SessionOptions,
  setting: ToolSetting,
): void {
  restoreInToolCalls(pi);
  pi.on("tool_call", ({ toolName, input: given }) => {
    const input: Record<string, unknown> = given;
    const reads = READING_TOOLS.includes(toolName);
    if (reads || WRITING_TOOLS.includes(toolName)) {
      const path = String(input.path ?? ".");
      const readable = reads ? [getDocsPath(), ...setting.skillFolders()] : undefined;
      const placed = placePath(options, path, readable);
      if ("refusal" in placed) return { block: true, reason: placed.refusal };
      // An extension's tool may take a relative path from the user's folder.
      if (setting.isReplaced(toolName) || placed.path !== resolve(options.cwd, path))
        input.path = placed.path;
      return undefined;
    }
    const reason = typeof input.command === "string" && commandRefusal(options, input.command);
    if (reason) return { block: true, reason };
    if (!SHELL_TOOLS.includes(toolName)) return undefined;
    if (setting.isReplaced(toolName)) input.command = preludeFor(toolName, options) + input.command;
    // Pi's shell tools have no time limit, and a server would run for ever.
    const asked = Number(input.timeout) || Number.POSITIVE_INFINITY;
    input.timeout = Math.min(asked, options.config.gateSeconds);
    return undefined;
  });
  pi.on("tool_result", async ({ toolName, input, content, isError }) => {
    if (isError || !WRITING_TOOLS.includes(toolName)) return undefined;
    const { cwd, env } = options;
    const path = resolve(cwd, String(input.path));
    const { exitCode } = await runProgram(["git", "check-ignore", "-q", "--", path], { cwd, env });
    if (exitCode !== 0) return undefined;
    const text = `${contentText(content)}\nGit ignores this file, so it will not be part of the result.`;
    return { content: [{ type: "text", text }] };
  });
}
