// The two tools through which a role reports. Their schemas are sent with every request, so they are terse.
import type { ToolDefinition } from "@mariozechner/pi-coding-agent";
import { PLAN_TOOL, STEP_TOOL } from "../names.ts";

function text(description?: string): object {
  return { type: "string", description };
}

function list(items: object, description?: string): object {
  return { type: "array", items, description };
}

function object(properties: Record<string, object>, required = Object.keys(properties)): object {
  return { type: "object", properties, required };
}

const step = object({
  title: text("Imperative, as a commit's subject"),
  detail: text("What to do, in which files"),
  serves: list(text(), "Ids of requirements"),
  check: text("How to tell that it works"),
});

export const REPORTING_TOOLS: Pick<
  ToolDefinition,
  "name" | "label" | "description" | "parameters"
>[] = [
  {
    name: PLAN_TOOL,
    label: "Submit the plan",
    description: "Submit the whole plan.",
    parameters: object({
      title: text("A few words"),
      requirements: list(object({ id: text("R1, R2…"), text: text("The user's own words") })),
      phases: list(object({ title: text(), steps: list(step) })),
      gates: list(text(), "Shell commands that must exit with 0"),
      assumptions: list(text()),
      manual: list(text(), "What only a person can verify"),
    }),
  },
  {
    name: STEP_TOOL,
    label: "Finish the step",
    description: "End your task, once it is done and checked.",
    parameters: object(
      {
        notes: text("What later steps must know, in a sentence or two"),
        blocked: {
          type: "boolean",
          description: "True if only the user can get it done; say why in notes",
        },
      },
      ["notes"],
    ),
  },
];
