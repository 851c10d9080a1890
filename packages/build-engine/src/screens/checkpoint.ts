// Shows the plan and takes the user's decision, in the terminal or through RPC dialogs.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { matchesKey, truncateToWidth } from "@mariozechner/pi-tui";
import { createPager, type Pager } from "@pi-thrift/extension-kit/pager";
import type { Build } from "../engine/state.ts";
import { planHeading, planRows, planText } from "./plan.ts";

const WIDGET = "build-engine.plan";
const CHOICES = ["Approve", "Change", "Cancel"];
/** For the heading, the dialog under the plan and Pi's footer. */
const OTHER_ROWS = { choosing: 11, typing: 17 };

export type PlanDecision =
  { kind: "approve" | "cancel" | "later" } | { kind: "change"; text: string };

/** Puts the plan above the editor, where it stays while a change is typed. */
function showPlan(ctx: ExtensionContext, build: Build, otherRows: () => number): Pager {
  const { theme } = ctx.ui;
  const lines = planRows(build).map(({ text, tone }) =>
    tone ? text.replace(/\S.*/, (words) => theme.fg(tone, words)) : text,
  );
  const pager = createPager(() => lines, theme);
  ctx.ui.setWidget(WIDGET, (tui) => ({
    render: (width) => [
      theme.fg("border", "─".repeat(width)),
      theme.bold(truncateToWidth(planHeading(build), width)),
      ...pager.render(width, Math.max(4, tui.terminal.rows - otherRows())),
    ],
    invalidate: pager.invalidate,
  }));
  return pager;
}

function chooseByKeys(
  ctx: ExtensionContext,
  pager: Pager,
  signal: AbortSignal,
): Promise<string | undefined> {
  return ctx.ui.custom<string | undefined>((tui, theme, _keys, done) => {
    // Nothing is selected at first, so an Enter that was meant for the editor approves nothing.
    let at = -1;
    const leave = (): void => done(undefined);
    signal.addEventListener("abort", leave);
    const button = (label: string, index: number): string =>
      index === at ? theme.bold(theme.fg("accent", `[ ${label} ]`)) : `  ${label}  `;
    return {
      render: (width) => [
        theme.fg("border", "─".repeat(width)),
        truncateToWidth(CHOICES.map(button).join(" "), width),
        theme.fg("dim", truncateToWidth("←→ choose · Enter confirm · Esc decide later", width)),
        theme.fg("border", "─".repeat(width)),
      ],
      handleInput(data) {
        if (matchesKey(data, "escape") || matchesKey(data, "ctrl+c")) leave();
        else if (matchesKey(data, "enter") && at >= 0) done(CHOICES[at]);
        else if (matchesKey(data, "right") || matchesKey(data, "tab"))
          at = (at + 1) % CHOICES.length;
        else if (matchesKey(data, "left")) at = (at > 0 ? at : CHOICES.length) - 1;
        else pager.handleInput(data);
        tui.requestRender();
      },
      invalidate() {},
      dispose: () => signal.removeEventListener("abort", leave),
    };
  });
}

export async function showCheckpoint(
  ctx: ExtensionContext,
  build: Build,
  signal: AbortSignal,
): Promise<PlanDecision> {
  let doing: keyof typeof OTHER_ROWS = "choosing";
  const pager = ctx.mode === "tui" ? showPlan(ctx, build, () => OTHER_ROWS[doing]) : undefined;
  try {
    while (!signal.aborted) {
      const choice = await (pager
        ? chooseByKeys(ctx, pager, signal)
        : ctx.ui.select(planText(build), CHOICES, { signal }));
      if (choice === "Approve") return { kind: "approve" };
      if (choice === "Cancel") return { kind: "cancel" };
      if (choice !== "Change") break;
      doing = "typing";
      const text = (await ctx.ui.input("What should change?", "One sentence", { signal }))?.trim();
      doing = "choosing";
      if (text) return { kind: "change", text };
    }
    return { kind: "later" };
  } finally {
    if (pager) ctx.ui.setWidget(WIDGET, undefined);
  }
}
