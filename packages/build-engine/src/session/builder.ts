// Has a builder carry out one step or one fix, and checks its word that it has.
import { sep } from "node:path";
import { plainLine } from "@pi-thrift/extension-kit";
import { clip } from "../clip.ts";
import { gateLine } from "../engine/describe.ts";
import { STEP_TOOL } from "../names.ts";
import { builderBrief } from "./builder-brief.ts";
import { readNamed } from "./excerpts.ts";
import type { Role } from "./role.ts";
import { runSession } from "./role-session.ts";
import { FINISH_STEP } from "./tools.ts";
import type { BuilderJob, SessionOptions, StepReport } from "./types.ts";

const FAILURE_TOKENS = 700;
const LAST_LINES = 8;
const UNCHANGED = `You have changed no file. Do the task. If it truly needs no change, call ${STEP_TOOL} again and say why.`;

/** The words in which a task may mention files. */
function wordsOf({ task }: BuilderJob): string {
  if ("step" in task) return `${task.title}\n${task.step.detail}`;
  return [...task.fix.findings, ...task.fix.gates.map(({ output }) => output)].join("\n");
}

/** The failing lines lead the output, and a test runner's totals end it. */
function shorten(output: string, cwd: string): string {
  const lines = output.replaceAll(`${cwd}${sep}`, "").split("\n");
  const end = lines.splice(Math.max(1, lines.length - LAST_LINES)).join("\n");
  return `${clip(lines.join("\n"), FAILURE_TOKENS)}\n${clip(end, FAILURE_TOKENS / 2)}`.trim();
}

function reviewer(job: BuilderJob, cwd: string): Role<StepReport>["review"] {
  const planned = "step" in job.task ? job.task.step.command : undefined;
  let [questioned, failures] = [false, 0];
  return async (input, session, changed) => {
    const given = Object(input);
    const notes = plainLine(String(given.notes ?? ""), 600);
    if (String(given.blocked) === "true") return { report: { notes, blocked: true } };
    const problems: string[] = [];
    if (!questioned && !(await job.hasChanges())) problems.push(UNCHANGED);
    questioned ||= problems.length > 0;
    // A planner can get a command wrong, and that must not hold up the step for good.
    const corrected = failures > 0 && typeof given.command === "string" && given.command.trim();
    const command = corrected || planned;
    const refusal = command && (await session.refusalOf("bash", { command }));
    const result = command && !refusal ? await job.runCommand(command) : undefined;
    if (corrected && refusal) problems.push(refusal);
    if (result && result.status !== "green") {
      failures++;
      const way = `Fix the cause, and call ${STEP_TOOL} again. Only if the command itself is mistaken, give a corrected \`command\`.`;
      problems.push(`${gateLine(result, [])}\n${shorten(result.output, cwd)}\n${way}`);
    }
    if (problems.length > 0) return { rejected: problems.join("\n"), fair: changed };
    const remark =
      (refusal && `(Not checked: a hook refused \`${command}\`.)`) ||
      (command !== planned && `(Checked with \`${command}\` in place of \`${planned}\`.)`);
    return { report: { notes: plainLine(`${notes} ${remark || ""}`), blocked: false } };
  };
}

export function runBuilder(job: BuilderJob, options: SessionOptions): Promise<StepReport> {
  return runSession<StepReport>(
    {
      name: "builder",
      tool: FINISH_STEP,
      activeTools: (users) => users,
      briefShares: [0.85, 0.5],
      async prepare({ read }) {
        const names = ("step" in job.task && job.task.step.files) || [];
        const files = await readNamed(names, [wordsOf(job), ...job.changed].join("\n"), read);
        return (tokens) => builderBrief(job, files, tokens);
      },
      review: reviewer(job, options.cwd),
    },
    options,
  );
}
