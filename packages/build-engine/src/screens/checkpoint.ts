// Shows the plan and takes the user's decision, in the terminal or through RPC dialogs.
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { truncateToWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";
import { plainLine, plural } from "@pi-thrift/extension-kit";
import { createPager, type Pager } from "@pi-thrift/extension-kit/pager";
import type { Plan } from "../engine/plan.ts";
import { answerOf } from "../engine/state.ts";
import { CHOICES, chooseByKeys } from "./choices.ts";
import { draftPath, editPlan } from "./edit-plan.ts";
import { isChanged, type PlanView, planHeading, planRows, planText } from "./plan.ts";

const WIDGET = "build-engine.plan";
/** For the heading, the dialog under the plan and Pi's footer. */
const OTHER_ROWS = { choosing: 11, typing: 17 };
const KEPT = "Edit opens your text again. Approve takes the plan as it is shown.";

export type PlanDecision =
  | { kind: "approve" | "cancel" | "later" }
  | { kind: "change"; text: string }
  | { kind: "edit"; plan: Plan };

interface Screen {
  doing: keyof typeof OTHER_ROWS;
  warning: string;
}

/** Puts the plan above the editor, where it stays while a change is typed. */
function showPlan(ctx: ExtensionContext, view: PlanView, screen: Screen): Pager {
  const { theme } = ctx.ui;
  const rows = planRows(view);
  const lines = rows.map(({ text, tone }) =>
    tone ? text.replace(/\S.*/, (words) => theme.fg(tone, words)) : text,
  );
  // The line before the first change says where it is.
  const pager = createPager(() => lines, theme, Math.max(0, rows.findIndex(isChanged) - 1));
  const changed = rows.filter(isChanged).length;
  const gaps = answerOf(view.revisions.at(-1)?.review)?.findings.length ?? 0;
  // The top, which has the legend and the gaps, is then out of sight.
  const news = `${plural(changed, "line")} changed: + new, - gone${gaps ? ` · ${plural(gaps, "gap")} at the top` : ""}`;
  ctx.ui.setWidget(WIDGET, (tui) => ({
    render(width) {
      const notes = [
        ...(changed > 0 ? [theme.fg("muted", truncateToWidth(news, width))] : []),
        ...(screen.warning ? wrapTextWithAnsi(theme.fg("warning", screen.warning), width) : []),
      ];
      const height = tui.terminal.rows - OTHER_ROWS[screen.doing] - notes.length;
      return [
        theme.fg("border", "─".repeat(width)),
        theme.bold(truncateToWidth(planHeading(view), width)),
        ...notes,
        ...pager.render(width, Math.max(4, height)),
      ];
    },
    invalidate: pager.invalidate,
  }));
  return pager;
}

export async function showCheckpoint(
  ctx: ExtensionContext,
  view: PlanView,
  signal: AbortSignal,
): Promise<PlanDecision> {
  const plan = view.revisions.at(-1)?.plan;
  const draft = await draftPath(ctx, view);
  const warning = existsSync(draft) ? `! You have an unfinished edit. ${KEPT}` : "";
  const screen: Screen = { doing: "choosing", warning };
  const pager = ctx.mode === "tui" ? showPlan(ctx, view, screen) : undefined;
  try {
    while (plan && !signal.aborted) {
      const title = [screen.warning, planText(view)].filter(Boolean).join("\n");
      const choice = await (pager
        ? chooseByKeys(ctx, pager, signal)
        : ctx.ui.select(title, [...CHOICES], { signal }));
      if (choice === "Approve" || choice === "Cancel") {
        await rm(dirname(draft), { recursive: true, force: true });
        return { kind: choice === "Approve" ? "approve" : "cancel" };
      }
      if (choice === "Edit") {
        const edited = await editPlan(ctx, plan, draft);
        if (edited?.ok) return { kind: "edit", plan: edited.value };
        const kept = existsSync(draft) ? ` ${KEPT}` : "";
        screen.warning = edited
          ? plainLine(`! Your edit was not used: ${plainLine(edited.problem, 400)}.${kept}`)
          : "";
        continue;
      }
      if (choice !== "Change") break;
      screen.doing = "typing";
      const text = (await ctx.ui.input("What should change?", "One sentence", { signal }))?.trim();
      screen.doing = "choosing";
      if (text) return { kind: "change", text };
    }
    return { kind: "later" };
  } finally {
    if (pager) ctx.ui.setWidget(WIDGET, undefined);
  }
}
