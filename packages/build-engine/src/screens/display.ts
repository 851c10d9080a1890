// Shows a running build: a widget where there is a UI, and lines of progress where there is none.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { truncateToWidth, visibleWidth } from "@mariozechner/pi-tui";
import { plainLine } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import type { BuildAction } from "../engine/next.ts";
import type { RoleEvent } from "../models/deps.ts";
import { STATUS_KEY } from "../names.ts";
import type { Log } from "../repo/log.ts";
import type { TonedLine } from "./plan.ts";
import { activityOf, barLine, stepCounts, titleOf } from "./progress.ts";

/** Pi cuts a widget at ten lines. */
const SHOWN = 8;
const KEPT_LINES = 500;
const MIN_LABEL_WIDTH = 24;

/** One thing that a build is doing. */
export interface Activity {
  /** The task's id, if it is a step or a fix. */
  readonly task: string | undefined;
  readonly label: string;
  /** What its model has said and done, for /build watch. */
  readonly transcript: TonedLine[];
  model?: string;
  /** Which gate, or which call. */
  detail?: string;
  /** The countdown, while it waits for a model. */
  waiting?: string;
  /** Set while a planner or builder is listening. */
  steer?(text: string): void;
  update(change: Pick<Activity, "detail">): void;
  show(event: RoleEvent): void;
  end(): void;
}

export interface Display {
  readonly activities: Activity[];
  start(action: BuildAction): Activity;
  /** Gives the function that stops listening. */
  onChange(listener: () => void): () => void;
  close(): void;
}

/** The label gives way on a narrow screen, so that the model stays in sight. */
export function activityLine(
  { label, model, waiting, detail }: Activity,
  width = Infinity,
): string {
  const shown = model ? ` · ${plainLine(model)}` : "";
  const room = Math.max(MIN_LABEL_WIDTH, width - visibleWidth(shown));
  const cut = visibleWidth(label) > room ? truncateToWidth(label, room, "…") : label;
  const more = waiting ?? detail;
  return `${cut}${shown}${more ? ` · ${plainLine(more, 200)}` : ""}`;
}

function transcriptLine(event: RoleEvent): TonedLine | undefined {
  if (event.type === "said") return { text: plainLine(event.text, 2000) };
  if (event.type === "called") return { text: `▸ ${plainLine(event.text, 300)}`, tone: "accent" };
  if (event.type === "outage") return { text: plainLine(event.text), tone: "warning" };
  if (event.type !== "result") return undefined;
  return { text: `  ${plainLine(event.text, 300)}`, tone: event.failed ? "error" : "muted" };
}

export function createDisplay(ctx: ExtensionContext, log: Log): Display {
  const key = `${STATUS_KEY}.${log.build.number}`;
  const activities: Activity[] = [];
  const listeners = new Set<() => void>();
  /** At the checkpoint the plan has the room. */
  let isHidden = false;
  let drawn = "";

  function rows(width = Infinity): TonedLine[] {
    if (isHidden) return [];
    const { build } = log;
    const lines = activities.slice(0, SHOWN).map(
      (activity): TonedLine => ({
        text: `▸ ${activityLine(activity, width - 2)}`,
        tone: activity.waiting ? "warning" : undefined,
      }),
    );
    const more = activities.length - SHOWN;
    const heading = build.approval ? barLine(build) : titleOf(build);
    const hint = more > 0 ? `and ${more} more · ` : "";
    return [
      { text: heading, tone: "accent" },
      ...lines,
      { text: `${hint}/build watch · /build steer <text> · /build pause`, tone: "muted" },
    ];
  }

  function draw(): void {
    for (const listener of listeners) listener();
    if (!ctx.hasUI) return;
    const lines = rows().map(({ text }) => text);
    if (lines.join("\n") === drawn) return;
    drawn = lines.join("\n");
    const { done, all } = stepCounts(log.build);
    const status = log.build.approval ? `build ${done}/${all}` : "planning";
    ctx.ui.setStatus(key, isHidden ? undefined : status);
    if (ctx.mode !== "tui" || isHidden) ctx.ui.setWidget(key, isHidden ? undefined : lines);
    else {
      ctx.ui.setWidget(key, (_tui, theme) => ({
        render: (width) =>
          rows(width - 1).map(({ text, tone }) =>
            theme.fg(tone ?? "text", truncateToWidth(` ${text}`, width, "…")),
          ),
        invalidate() {},
      }));
    }
  }

  function start(action: BuildAction): Activity {
    const label = activityOf(log.build, action);
    const activity: Activity = {
      task: action.kind === "work" ? action.task.id : undefined,
      label: label ?? "",
      transcript: [],
      update(change) {
        Object.assign(activity, change);
        draw();
      },
      show(event) {
        if (event.type === "model" || event.type === "used") activity.model = event.model;
        if (event.type === "waiting") activity.waiting = event.text;
        if (event.type === "called") activity.detail = event.text;
        const line = transcriptLine(event);
        if (line && activity.transcript.push(line) > KEPT_LINES) activity.transcript.shift();
        draw();
      },
      end() {
        if (label) activities.splice(activities.indexOf(activity), 1);
        draw();
      },
    };
    if (label) activities.push(activity);
    isHidden = action.kind === "approve";
    if (label && !isHidden && !ctx.hasUI) say(ctx, label);
    draw();
    return activity;
  }

  return {
    activities,
    start,
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close() {
      isHidden = true;
      draw();
    },
  };
}
