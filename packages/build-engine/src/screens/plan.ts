// The plan as the user reads it, with what differs from the revision that they last saw.

import { plainLine, plural } from "@pi-thrift/extension-kit";
import { requestText } from "../engine/describe.ts";
import { stepsOf } from "../engine/plan.ts";
import { answerOf, type Build, planOf, type Revision } from "../engine/state.ts";

export interface TonedLine {
  text: string;
  tone?: "accent" | "muted" | "warning" | "success" | "error";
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

function sectionsOf(build: Build, { plan }: Revision): Map<string, Item[]> {
  const said = comparable(requestText(build));
  const source = {
    user: "yours",
    project: "from this project's settings",
    planner: "proposed by the planner",
  };
  const steps = plan.phases.flatMap((phase, at) => [
    item(`${at + 1}. `, phase.title, "accent"),
    ...phase.steps.flatMap(({ title, serves, detail, check }, index) => [
      item(`  ${at + 1}.${index + 1} `, `${title} (${serves.join(", ")})`),
      ...(detail.trim() ? [item("      ", detail, "muted")] : []),
      item("      ", `Check: ${check}`, "muted"),
    ]),
  ]);
  // Gates come first, and unaltered: approving the plan lets these exact commands run.
  return new Map([
    [
      `Gates (${source[build.opening.gates?.from ?? "planner"]})`,
      plan.gates.map((gate) => ({ label: "$ ", text: gate, key: gate })),
    ],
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

export function planHeading(build: Build): string {
  const plan = planOf(build);
  if (!plan) return "";
  return `Plan: ${plainLine(plan.title)} · revision ${build.revisions.length} · ${plural(stepsOf(plan).length, "step")}`;
}

export function planRows(build: Build): TonedLine[] {
  const revision = build.revisions.at(-1);
  if (!revision) return [];
  const seen = build.changedFrom === undefined ? undefined : build.revisions[build.changedFrom];
  const before = seen && sectionsOf(build, seen);
  const rows = judgement(revision);
  const closed = build.revisions.at(-2);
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
  for (const [heading, items] of sectionsOf(build, revision)) {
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

export function planText(build: Build): string {
  return [planHeading(build), ...planRows(build).map(({ text }) => text)].join("\n");
}
