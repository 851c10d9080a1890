// The report: what came of a build, what stands behind that, and what to do next.
import { formatCount, formatDuration, plainLine, plural } from "@pi-thrift/extension-kit";
import { gateLine } from "../engine/describe.ts";
import { isOver, next } from "../engine/next.ts";
import type { Ending } from "../engine/outcome.ts";
import { answerOf, type Build, planOf } from "../engine/state.ts";
import { gradesOf, stepCounts } from "./progress.ts";

const SHOWN_OUTPUT_LINES = 5;

/** A phase's grade, and then the judge's latest findings. */
export function reviewLines(build: Build, phase: number): string[] {
  const review = build.progress.grades[phase]?.at(-1) ?? { findings: [] };
  const title = plainLine(planOf(build)?.phases[phase]?.title ?? "");
  const details = "unjudged" in review ? [review.unjudged] : review.findings;
  return [
    `Phase ${phase + 1}, ${title}: ${gradesOf(build, phase)}`,
    ...details.map((line) => `  ${plainLine(line)}`),
  ];
}

function gateLines({ progress, baseline = [] }: Build): string[] {
  if (!progress.gates) return baseline.map((gate) => `${gateLine(gate, [])}, at the baseline`);
  return progress.gates.flatMap((gate, at) => {
    const mended =
      gate.status === "green" && baseline[at]?.status !== "green"
        ? " (not so before the build)"
        : "";
    const output = gate.output
      .split("\n")
      .filter((line) => line.trim())
      .slice(-SHOWN_OUTPUT_LINES);
    return [
      gateLine(gate, progress.neverGreen) + mended,
      ...output.map((line) => `  ${plainLine(line, 200)}`),
    ];
  });
}

function costLines({ usage, waitedMs }: Build): string[] {
  const models = Object.entries(usage).map(
    ([model, { requests, input, output }]) =>
      `${plainLine(model)}: ${plural(requests, "request")}, ${formatCount(input)} tokens in, ${formatCount(output)} out`,
  );
  return models.length > 0 ? [...models, `Time spent waiting: ${formatDuration(waitedMs)}`] : [];
}

/** A branch's name may hold characters that mean something to a shell. */
function quoted(name: string): string {
  return /^[\w./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
}

function nextLines(build: Build): string[] {
  const { approval, start } = build;
  if (!isOver(build)) return ["Go on with /build resume, or give up with /build cancel."];
  if (!approval || !start) return [];
  const { branch, origin, base } = approval;
  const onto = origin === null ? "<your branch>" : quoted(origin);
  return [
    `Review: git diff ${base.slice(0, 8)} ${branch}`,
    `Merge: git switch ${onto} && git merge ${branch}`,
    "To have something fixed, make a new request on this branch.",
  ];
}

function endingNow(build: Build): Ending {
  const action = next(build);
  return action.kind === "end" ? action : { outcome: "blocked", reasons: ["It was interrupted."] };
}

export function reportText(build: Build, { outcome, reasons }: Ending = endingNow(build)): string {
  const { progress, changes, approval, start } = build;
  const plan = planOf(build);
  const requirements = answerOf(progress.verdict)?.requirements ?? [];
  const met = requirements.filter((each) => each.met).length;
  const { done, all } = stepCounts(build);
  const size = changes
    ? `, ${plural(changes.files, "file")}, +${changes.added} -${changes.removed}`
    : "";
  const sections: [string, string[]][] = [
    [
      `Requirements met: ${met} of ${requirements.length}`,
      requirements.flatMap(({ text, met, evidence }) => [
        `${met ? "✓" : "✗"} ${plainLine(text)}`,
        `  ${plainLine(evidence)}`,
      ]),
    ],
    ["Grades", progress.grades.flatMap((_, phase) => reviewLines(build, phase))],
    ["Gates", gateLines(build)],
    ["Changes to tests and gates", changes?.warnings ?? []],
    ["To check by hand", start ? (plan?.manual.map((text) => plainLine(text)) ?? []) : []],
    ["Cost", costLines(build)],
    ["Next", nextLines(build)],
  ];
  return [
    `Build ${outcome}: ${plainLine(plan?.title ?? build.opening.request, 120)}`,
    ...reasons.map((reason) => plainLine(reason)),
    ...(start ? [`${done} of ${plural(all, "step")} on ${approval?.branch}${size}`] : []),
    ...sections.flatMap(([heading, lines]) =>
      lines.length > 0 ? ["", heading, ...lines.map((line) => `  ${line}`)] : [],
    ),
  ].join("\n");
}
