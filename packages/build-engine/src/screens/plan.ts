// The plan as the user reads it, with what differs from the revision that they last saw.

import { plainLine, plural } from "@pi-thrift/extension-kit";
import { needsOf, type Step, stepsOf } from "../engine/plan.ts";
import { answerOf, type Build, type Revision } from "../engine/state.ts";

export interface TonedLine {
  text: string;
  tone?: "accent" | "muted" | "warning" | "success" | "error";
}

export interface PlanView extends Pick<Build, "opening" | "remarks" | "revisions" | "changedFrom"> {
  /** Commands that prepare a checkout. */
  setup?: string[];
}

interface Item extends TonedLine {
  /** What it is compared by. It leaves out the number, which shifts when a step is added. */
  key: string;
  label: string;
}

function item(label: string, text: string, tone?: TonedLine["tone"]): Item {
  return { label, text: plainLine(text), key: plainLine(text), tone };
}

function comparable(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Unaltered: approving the plan lets this exact command run. */
function command(label: string, text: string): Item {
  return { label: `${label}$ `, text, key: text };
}

function stepItems(steps: Step[], phase: number): Item[] {
  const needs = needsOf(steps);
  const indent = " ".repeat(6);
  return steps.flatMap((step, at) => {
    const { title, serves, detail, check, files = [] } = step;
    const needed = needs[at] ?? [];
    const after = needed.map((index) => `${phase}.${index + 1}`).join(", ");
    const order = {
      ...item(indent, `After: ${after || "no other step"}`, "muted"),
      key: `After: ${needed.map((index) => steps[index]?.title)}`,
    };
    const parts = [
      ...(detail.trim() ? [item(indent, detail, "muted")] : []),
      ...(files.length > 0 ? [item(indent, `Files: ${files.join(", ")}`, "muted")] : []),
      ...(at > 0 ? [order] : []),
      item(indent, `Check: ${check}`, "muted"),
      ...(step.command ? [command(indent, step.command)] : []),
    ];
    return [
      item(`  ${phase}.${at + 1} `, `${title} (${serves.join(", ")})`),
      // Two steps may have the same files or command.
      ...parts.map((part) => ({ ...part, key: `${title}\n${part.key}` })),
    ];
  });
}

function gatesSource({ opening, revisions }: PlanView): string {
  const given = opening.gates;
  const gates = revisions.at(-1)?.plan.gates ?? [];
  if (!given)
    return `${gates}` === `${revisions[0]?.plan.gates}` ? "proposed by the planner" : "revised";
  if (`${gates}` !== `${given.commands}`) return "as you edited them";
  return given.from === "user" ? "yours" : "from this project's settings";
}

function sectionsOf(view: PlanView, { plan }: Revision): Map<string, Item[]> {
  const said = comparable([view.opening.request, ...view.remarks].join(" "));
  const steps = plan.phases.flatMap((phase, at) => [
    item(`${at + 1}. `, phase.title, "accent"),
    ...stepItems(phase.steps, at + 1),
  ]);
  // What will run comes first, where it is seen without scrolling.
  const stepCommands = new Set(stepsOf(plan).flatMap((step) => step.command ?? []));
  const others = [...stepCommands.difference(new Set(plan.gates))];
  return new Map([
    ["Setup, run in each checkout", (view.setup ?? []).map((line) => command("", line))],
    [`Gates (${gatesSource(view)})`, plan.gates.map((gate) => command("", gate))],
    ["The steps also run", others.map((line) => command("", line))],
    [
      "Requirements",
      plan.requirements.map(({ id, text }) => ({
        ...item(
          `${plainLine(id)} `,
          said.includes(comparable(text)) ? text : `${text} (not your words)`,
        ),
        key: plainLine(text),
      })),
    ],
    ["Steps", steps],
    ["Assumptions", plan.assumptions.map((text) => item("· ", text))],
    ["To check by hand", plan.manual.map((text) => item("· ", text))],
  ]);
}

function judgement({ review }: Revision): TonedLine[] {
  if (!review) return [];
  if ("unjudged" in review)
    return [
      { text: plainLine(`The judge did not grade this plan. ${review.unjudged}`), tone: "warning" },
    ];
  if (review.findings.length === 0)
    return [{ text: `The judge gave it ${review.grade}, and found no gap.`, tone: "muted" }];
  const lines = [
    `The judge gave it ${review.grade}. These gaps remain:`,
    ...review.findings.map((gap) => `  ! ${plainLine(gap)}`),
  ];
  return lines.map((text) => ({ text, tone: "warning" }));
}

export function isChanged({ text }: TonedLine): boolean {
  return /^[+-] /.test(text);
}

export function planHeading(view: PlanView): string {
  const plan = view.revisions.at(-1)?.plan;
  if (!plan) return "";
  return `Plan: ${plainLine(plan.title)} · revision ${view.revisions.length} · ${plural(stepsOf(plan).length, "step")}`;
}

export function planRows(view: PlanView): TonedLine[] {
  const revision = view.revisions.at(-1);
  if (!revision) return [];
  const seen = view.changedFrom === undefined ? undefined : view.revisions[view.changedFrom];
  const before = seen && sectionsOf(view, seen);
  const rows = judgement(revision);
  const closed = view.revisions.at(-2);
  if (closed !== seen) {
    const gaps = answerOf(closed?.review)?.findings ?? [];
    rows.push(
      ...gaps.map(
        (gap): TonedLine => ({ text: `Planned again for: ${plainLine(gap)}`, tone: "muted" }),
      ),
    );
  }
  if (before)
    rows.push({ text: "Since your change: + is new or changed, - is gone.", tone: "muted" });
  if (revision.plan.gates.length === 0)
    rows.push({ text: "There are no gates, so the result will be unverified.", tone: "warning" });
  for (const [heading, items] of sectionsOf(view, revision)) {
    const earlier = before?.get(heading) ?? items;
    const [had, has] = [earlier, items].map((list) => new Set(list.map(({ key }) => key)));
    const body = [
      ...items.map(
        ({ key, label, text, tone }): TonedLine =>
          had?.has(key)
            ? { text: `  ${label}${text}`, tone }
            : { text: `+ ${label}${text}`, tone: "success" },
      ),
      ...earlier
        .filter(({ key }) => !has?.has(key))
        .map(({ label, text }): TonedLine => ({ text: `- ${label}${text}`, tone: "error" })),
    ];
    if (body.length > 0) rows.push({ text: "" }, { text: heading, tone: "accent" }, ...body);
  }
  return rows;
}

export function planText(view: PlanView): string {
  return [planHeading(view), ...planRows(view).map(({ text }) => text)].join("\n");
}
