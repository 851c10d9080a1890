// The commands as Pi lists them. Each one's code loads when it is first run.

import type { Command } from "@pi-thrift/extension-kit/command";
import type { CommandDeps, RunCommand } from "./types.ts";

interface CatalogCommand extends Pick<Command, "name" | "summary" | "usage"> {
  completions?(deps: CommandDeps): string[];
  code(): Promise<{ run: RunCommand }>;
}

export const COMMANDS: CatalogCommand[] = [
  {
    name: "free-catalog",
    summary: "Find, compare and select free models",
    usage: [
      ["", "Every listed model, the usable ones first"],
      ["[query]", "Those that match each word: a name, price, capability or state"],
    ],
    completions: () => ["free", "tools", "images", "thinking", "no-training", "unverified"],
    code: () => import("./catalog.ts"),
  },
  {
    name: "free-refresh",
    summary: "Read the lists of free models again",
    usage: [["", "Refresh now, look for local servers, and say what changed"]],
    code: () => import("./refresh.ts"),
  },
  {
    name: "free-thinking",
    summary: "Show or choose the free model's own thinking mode",
    usage: [
      ["", "The model's modes, and the one in effect"],
      ["auto", "Follow Pi's thinking level"],
      ["default", "Leave it to the provider, which is not the same as off"],
      ["<mode>", "Use one of the model's modes, until Pi's level is changed"],
    ],
    completions({ session, registry }) {
      const modes = registry.selected(session.ctx)?.model.modes ?? [];
      return ["auto", "default", ...modes.map(({ name }) => name)];
    },
    code: () => import("./thinking.ts"),
  },
  {
    name: "free-footer",
    summary: "Choose what the footer shows",
    usage: [
      ["", "Open the footer's settings"],
      ["counts on|off", "Show or hide the number of free models"],
      ["compact", "One line: folder, context use, model and thinking mode"],
      ["default", "Pi's own footer"],
    ],
    completions: () => ["counts on", "counts off", "compact", "default"],
    code: () => import("./footer.ts"),
  },
  {
    name: "free-export",
    summary: "Write the catalog, with its evidence, as JSON",
    usage: [
      ["[path]", "To that file, or free-models.json; asks before it overwrites"],
      ["--force [path]", "Overwrite without asking"],
    ],
    completions: () => ["--force"],
    code: () => import("./export.ts"),
  },
];
