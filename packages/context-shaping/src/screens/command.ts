// Shows /shaping: as a page in the terminal, and as plain text anywhere else.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { LEDGER_FILE } from "@pi-thrift/core/contracts";
import { messageOf } from "@pi-thrift/core/errors";
import { isPool, modelName } from "@pi-thrift/core/models";
import { statePath } from "@pi-thrift/extension-kit/host";
import { say } from "@pi-thrift/extension-kit/output";
import { showPage } from "@pi-thrift/extension-kit/pager";
import { ledgerFile } from "@pi-thrift/quota/ledger/file";
import { foldsIn, requestsIn } from "../entries.ts";
import { limitOf } from "../output-limit.ts";
import { type ReportData, reportLines } from "./report.ts";

const PLAIN_WIDTH = 72;

function readLedger(): ReportData["ledger"] {
  try {
    return ledgerFile(statePath(LEDGER_FILE)).read();
  } catch (error) {
    return messageOf(error);
  }
}

export async function showReport(ctx: ExtensionContext, budget: number | undefined): Promise<void> {
  const { model } = ctx;
  const branch = ctx.sessionManager.getBranch();
  const ledger = readLedger();
  const limit = model && budget && typeof ledger !== "string" && limitOf(ledger, model, budget);
  const budgetTokens = limit ? limit.budgetTokens : budget;
  const facts: ReportData = {
    selected: model && { name: modelName(model), pool: isPool(model), budgetTokens },
    requests: requestsIn(branch),
    folds: foldsIn(branch).length,
    ledger,
  };
  if (ctx.mode !== "tui")
    return say(ctx, reportLines(facts, PLAIN_WIDTH, (_style, text) => text).join("\n"));
  await showPage(ctx, {
    title: "Context shaping",
    lines: (width, theme) =>
      reportLines(facts, width, (style, text) =>
        style === "heading" ? theme.bold(text) : theme.fg(style === "bar" ? "accent" : "dim", text),
      ),
  });
}
