// Shows /shaping: as a page in the terminal, and as plain text anywhere else.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { statePath } from "@pi-thrift/extension-kit/host";
import { say } from "@pi-thrift/extension-kit/output";
import { showPage } from "@pi-thrift/extension-kit/pager";
import { isPool } from "../budgets.ts";
import { calibrationFile, STATE_FILE } from "../counting/store.ts";
import { foldsIn, requestsIn } from "../entries.ts";
import { type Facts, reportLines } from "./report.ts";

const PLAIN_WIDTH = 72;

function readCalibration(): Facts["calibration"] {
  try {
    return calibrationFile(statePath(STATE_FILE)).read().models;
  } catch (error) {
    return messageOf(error);
  }
}

export async function showReport(
  ctx: ExtensionContext,
  budgetTokens: number | undefined,
): Promise<void> {
  const { model } = ctx;
  const branch = ctx.sessionManager.getBranch();
  const facts: Facts = {
    selected: model && { name: modelName(model), pool: isPool(model), budgetTokens },
    requests: requestsIn(branch),
    folds: foldsIn(branch).length,
    calibration: readCalibration(),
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
