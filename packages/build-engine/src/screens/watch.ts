// /build watch: what the model of one running step says and does, as it happens.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { matchesKey, truncateToWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";
import { say } from "@pi-thrift/extension-kit/output";
import { type Activity, activityLine, type Display } from "./display.ts";

const PRINTED_LINES = 20;
/** For the heading, the hint, the build's widget and Pi's footer. */
const OTHER_ROWS = 16;

/** Gives the activity that the user wants to steer, if they ask to. */
export async function watch(
  ctx: ExtensionContext,
  display: Display,
  first: Activity | undefined,
  signal: AbortSignal,
): Promise<Activity | undefined> {
  const { activities } = display;
  if (ctx.mode !== "tui") {
    const lines = (first ? [first] : activities).flatMap((activity) => [
      activityLine(activity),
      ...activity.transcript.slice(-PRINTED_LINES).map(({ text }) => `  ${text}`),
    ]);
    say(ctx, lines.join("\n"));
    return undefined;
  }
  if (signal.aborted) return undefined;
  return ctx.ui.custom<Activity | undefined>((tui, theme, _keys, done) => {
    let shown = first;
    const current = (): Activity | undefined => {
      if (!shown || !activities.includes(shown))
        shown = activities.find(({ steer }) => steer) ?? activities[0];
      return shown;
    };
    const leave = (): void => done(undefined);
    const stopListening = display.onChange(() => tui.requestRender());
    signal.addEventListener("abort", leave);
    return {
      render(width) {
        const activity = current();
        const height = Math.max(4, tui.terminal.rows - OTHER_ROWS);
        const rows = (activity?.transcript.slice(-height) ?? []).flatMap(({ text, tone }) =>
          wrapTextWithAnsi(theme.fg(tone ?? "text", text), width),
        );
        const border = theme.fg("border", "─".repeat(width));
        return [
          border,
          theme.bold(truncateToWidth(activity ? activityLine(activity, width) : "", width)),
          ...(rows.length > 0 ? rows.slice(-height) : [theme.fg("muted", "Nothing yet.")]),
          theme.fg("dim", truncateToWidth("←→ another step · s steer · Esc close", width)),
          border,
        ];
      },
      handleInput(data) {
        const activity = current();
        const move = matchesKey(data, "right") ? 1 : matchesKey(data, "left") ? -1 : 0;
        if (matchesKey(data, "escape") || matchesKey(data, "ctrl+c")) leave();
        else if (matchesKey(data, "s") && activity?.steer) done(activity);
        else if (activity)
          shown = activities.at((activities.indexOf(activity) + move) % activities.length);
        tui.requestRender();
      },
      invalidate() {},
      dispose() {
        stopListening();
        signal.removeEventListener("abort", leave);
      },
    };
  });
}
