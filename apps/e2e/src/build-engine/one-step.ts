// A build of one step, whose builder gives set replies, for tests of what happens in its session.
import type { Step } from "@pi-thrift/build-engine/engine/plan";
import type { Reply } from "@pi-thrift/simulator";
import type { Sandbox, SandboxOptions } from "../sandbox.ts";
import { GREETER_PLAN } from "./greeter.ts";
import { buildBox, callsOf, intercept } from "./harness.ts";
import { kindOf, type ToolCall, write } from "./script.ts";

export const ONE_STEP = "/build --yes --gate true Make a note";
export const NOTE = write("note.txt", "A note\n");
export const FINISH: ToolCall = { name: "finish_step", arguments: { notes: "Done." } };

/** The last of the replies is repeated. */
export async function oneStepBox(
  replies: (box: Sandbox) => (ToolCall[] | Reply)[],
  step: Partial<Step> = {},
  options: SandboxOptions = {},
): Promise<Sandbox> {
  const steps = [{ title: "Write it", detail: "", serves: ["R1"], check: "It is there", ...step }];
  const requirements = [{ id: "R1", text: "Make a note" }];
  const plan = { ...GREETER_PLAN, requirements, phases: [{ title: "All", steps }] };
  const job = { plan, looks: [], requirements: [{ text: "Make a note", evidence: "A note" }] };
  const box = await buildBox(job, options);
  const left = replies(box);
  intercept(box, (call) => {
    if (kindOf(call) !== "step") return undefined;
    const reply = left.length > 1 ? left.shift() : left[0];
    return Array.isArray(reply) ? { toolCalls: reply } : reply;
  });
  return box;
}

/** The tool results that the builder's last request showed. */
export function resultsOf(box: Sandbox): string[] {
  const turns = callsOf(box, "step").at(-1)?.turns ?? [];
  return turns.filter(({ role }) => role === "tool").map(({ text }) => text);
}
