// Gives every command the same manners: --help, completion, and errors as plain messages.
import type { ExtensionAPI, ExtensionCommandContext } from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core";
import { say, warn } from "./output.ts";

export interface Command {
  name: string;
  summary: string;
  /** Each way to call it: its arguments ("" for none, "status [name]") and what that does. */
  usage: [args: string, meaning: string][];
  /** Whole argument strings to offer as completions. */
  completions?: () => string[];
  /** What it throws is shown to the user; with no UI, Pi then exits with 1. */
  run(args: string, ctx: ExtensionCommandContext): void | Promise<void>;
}

function help({ name, summary, usage }: Command): string {
  const forms = usage.map(([args, meaning]) => `  ${`/${name} ${args}`.trim()}\n      ${meaning}`);
  return [summary, "", ...forms].join("\n");
}

export function registerCommand(pi: ExtensionAPI, command: Command): void {
  pi.registerCommand(command.name, {
    description: command.summary,
    getArgumentCompletions(typed) {
      // An argument that is complete gets no menu, or Enter would pick from it and not run.
      const offers = [...(command.completions?.() ?? []), "--help"];
      const open = offers.includes(typed) ? [] : offers.filter((each) => each.startsWith(typed));
      return open.length > 0 ? open.map((value) => ({ value, label: value })) : null;
    },
    async handler(args, ctx) {
      if (/^(\S+\s+)?(--help|-h)$/.test(args.trim())) return say(ctx, help(command));
      try {
        await command.run(args.trim(), ctx);
      } catch (error) {
        warn(ctx, messageOf(error), "error");
        if (!ctx.hasUI) process.exitCode = 1;
      }
    },
  });
}
