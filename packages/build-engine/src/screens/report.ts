// The report: what came of a build, what stands behind that, and what to do next.
import { formatCount, formatDuration, plainLine, plural } from "@pi-thrift/extension-kit";
import { gateLine } from "../engine/describe.ts";
import { endingNow, isOver } from "../engine/next.ts";
import type { Ending } from "../engine/outcome.ts";
import { answerOf, type Build, nameOf, planOf } from "../engine/state.ts";
import { gradesOf, stepCounts, titleOf } from "./progress.ts";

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
    const output = (gate.status === "green" ? "" : gate.output)
      .split("\n")
      .filter((line) => line.trim())
      .slice(0, SHOWN_OUTPUT_LINES);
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

function modelLines({ builders, progress }: Build): string[] {
  const reviews = [...progress.grades.flat(), progress.verdict];
  const judges = [...new Set(reviews.flatMap((review) => answerOf(review)?.models ?? []))];
  if (judges.length === 0) return [];
  const isSame = answerOf(progress.verdict)?.models?.some((model) => builders.includes(model));
  const note = isSame ? ", which also wrote code" : "";
  return [
    `Built by ${builders.join(", ") || "no model"}`,
    `Judged by ${judges.join(", ")}${note}`,
  ].map((line) => plainLine(line));
}

/** Commits that are on no branch, of a build that will not go on. */
function leftoverLines(build: Build): string[] {
  if (!isOver(build) || build.discarded) return [];
  return Object.entries(build.work).flatMap(([id, { built, saved }]) => {
    const commit = built?.commit ?? saved;
    return commit ? `${id}: git show ${commit.slice(0, 12)}` : [];
  });
}

function nextLines(build: Build): string[] {
  const name = nameOf(build);
  if (build.discarded) return ["It has been discarded."];
  if (!isOver(build))
    return [`Go on with /build resume ${name}, or give up with /build cancel ${name}.`];
  if (build.mergedInto) return [`It has been merged into ${plainLine(build.mergedInto)}.`];
  if (!build.published) return [];
  return [
    `Review: /build diff ${name}`,
    `Merge: /build merge ${name}`,
    `Throw away: /build discard ${name}`,
  ];
}

export function reportText(build: Build, { outcome, reasons }: Ending = endingNow(build)): string {
  const { progress, changes, published } = build;
  const manual = published ? (planOf(build)?.manual ?? []) : [];
  const requirements = answerOf(progress.verdict)?.requirements ?? [];
  const met = requirements.filter((each) => each.met).length;
  const { done, all } = stepCounts(build);
  const size = changes
    ? `, ${plural(changes.files, "file")}, +${changes.added} -${changes.removed}`
    : "";
  const sections: [string, string[]][] = [
    [
      `Requirements met: ${met} of ${requirements.length}`,
      requirements.flatMap(({ text, met, unsure, evidence }) => [
        `${met ? "✓" : unsure ? "?" : "✗"} ${plainLine(text)}`,
        `  ${plainLine(evidence)}`,
      ]),
    ],
    ["Grades", progress.grades.flatMap((each, at) => (each.length ? reviewLines(build, at) : []))],
    ["Gates", gateLines(build)],
    ["Changes to tests and gates", changes?.warnings ?? []],
    ["Not committed", build.leftOut.map((text) => plainLine(text))],
    ["Work that is not on the branch", leftoverLines(build)],
    ["To check by hand", manual.map((text) => plainLine(text))],
    ["Models", modelLines(build)],
    ["Cost", costLines(build)],
    ["Next", nextLines(build)],
  ];
  return [
    `Build ${outcome}: ${titleOf(build)}`,
    ...reasons.map((reason) => plainLine(reason)),
    ...(published ? [`${done} of ${plural(all, "step")} on ${published.branch}${size}`] : []),
    ...sections.flatMap(([heading, lines]) =>
      lines.length > 0 ? ["", heading, ...lines.map((line) => `  ${line}`)] : [],
    ),
  ].join("\n");
}

/** The report for programs. With no build, it is for one that could not start. */
export function reportFields(build: Build | undefined, { outcome, reasons }: Ending): object {
  const models = build?.usage ?? {};
  const sum = (field: "requests" | "input" | "output"): number =>
    Object.values(models).reduce((total, each) => total + each[field], 0);
  const requirements = answerOf(build?.progress.verdict)?.requirements ?? [];
  return {
    version: 2,
    outcome,
    reasons,
    name: build ? nameOf(build) : null,
    branch: build?.published?.branch ?? null,
    base: build?.base?.commit ?? null,
    head: build?.published?.head ?? null,
    gates: build?.progress.gates ?? [],
    requirements: requirements.map((each) => ({ ...each, unsure: each.unsure ?? false })),
    cost: {
      requests: sum("requests"),
      input: sum("input"),
      output: sum("output"),
      waitedMs: build?.waitedMs ?? 0,
      models,
    },
  };
}
