// Wording that the briefs, the judge's questions and the screens share.
import type { GateResult } from "./events.ts";
import type { Step } from "./plan.ts";
import type { Build } from "./state.ts";

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** Empty when there is nothing to put under the heading. */
export function section(heading: string, body: string): string {
  return body && `## ${heading}\n${body}`;
}

/** Everything that the user has said they want. */
export function requestText({ opening, remarks }: Build): string {
  return remarks.length > 0
    ? `${opening.request}\n\nThe user added later:\n${bullets(remarks)}`
    : opening.request;
}

export function describeStep({ title, detail, serves, check }: Step): string {
  return `${title} (${serves.join(", ")}). ${detail} Check: ${check}`;
}

export function gateLine({ command, status, exitCode }: GateResult, neverGreen: string[]): string {
  if (status === "green") return `${command}: green`;
  if (status === "unavailable") return `${command}: could not run`;
  const how = status === "hung" ? "hung, and was killed" : `red, exit code ${exitCode ?? "none"}`;
  return `${command}: ${how}${neverGreen.includes(command) ? " (already red before the build)" : ""}`;
}
