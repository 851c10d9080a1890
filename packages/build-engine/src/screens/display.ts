// Shows a running build: a widget where there is a UI, and lines of progress where there is none.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { truncateToWidth } from "@mariozechner/pi-tui";
import { plainLine } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import type { BuildAction } from "../engine/next.ts";
import { STATUS_KEY } from "../names.ts";
import type { Log } from "../repo/log.ts";
import type { TonedLine } from "./plan.ts";
import { activityOf, progressRows, stepCounts } from "./progress.ts";

const SHOWN = 3;

export interface Display {
  doing(action: BuildAction): void;
  /** Which gate, or which part of a diff. */
  detail(text: string): void;
  /** The countdown, which stands in for the activity until it is cleared. */
  waiting(text: string | undefined): void;
  /** Something that stays in the output. */
  note(text: string): void;
  close(): void;
}

export function createDisplay(ctx: ExtensionContext, log: Log): Display {
  let action: BuildAction | undefined;
  let detail = "";
  let waiting: string | undefined;
  let drawn = "";

  function draw(): void {
    if (!ctx.hasUI) return;
    const { build } = log;
    // At the checkpoint the plan has the room.
    const shown = action?.kind === "approve" ? undefined : action;
    const doing = shown && plainLine(waiting ?? activityOf(build, shown) + detail);
    const rows: TonedLine[] = doing
      ? [...progressRows(build, SHOWN), { text: doing, tone: waiting ? "warning" : "accent" }]
      : [];
    const lines = rows.map(({ text }) => text);
    if (lines.join("\n") === drawn) return;
    drawn = lines.join("\n");
    const { done, all } = stepCounts(build);
    ctx.ui.setStatus(STATUS_KEY, doing && (build.approval ? `build ${done}/${all}` : "planning"));
    if (ctx.mode !== "tui" || !doing) ctx.ui.setWidget(STATUS_KEY, doing ? lines : undefined);
    else {
      ctx.ui.setWidget(STATUS_KEY, (_tui, theme) => ({
        render: (width) =>
          rows.map(({ text, tone }) =>
            theme.fg(tone ?? "text", truncateToWidth(` ${text}`, width, "…")),
          ),
        invalidate() {},
      }));
    }
  }

  return {
    doing(due) {
      [action, detail] = [due, ""];
      if (!ctx.hasUI && due.kind !== "commit" && due.kind !== "approve")
        say(ctx, activityOf(log.build, due));
      draw();
    },
    detail(text) {
      detail = `: ${text}`;
      draw();
    },
    waiting(text) {
      waiting = text;
      draw();
    },
    note: (text) => say(ctx, text),
    close() {
      action = undefined;
      draw();
    },
  };
}
