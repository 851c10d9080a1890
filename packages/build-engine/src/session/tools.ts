// The tools through which a role reports or asks. Their schemas are sent with every request, so they are terse.
import type { ToolDefinition } from "@mariozechner/pi-coding-agent";
import { ASK_TOOL, PLAN_TOOL, STEP_TOOL } from "../names.ts";

function text(description?: string): object {
  return { type: "string", description };
}

function list(items: object, description?: string): object {
  return { type: "array", items, description };
}

function object(properties: Record<string, object>, required = Object.keys(properties)): object {
  return { type: "object", properties, required };
}

export interface ToolSchema
  extends Pick<ToolDefinition, "name" | "label" | "description" | "parameters"> {
  /** Arguments that satisfy `parameters`. */
  blank: object;
}

const step = object(
  {
    title: text("Imperative, as a commit's subject"),
    detail: text("What to do"),
    serves: list(text(), "Ids of requirements"),
    check: text("How to tell that it works"),
    files: list(text(), "What it reads or changes: path, path:LINE-LINE or path:symbol"),
    after: list(
      text(),
      "Titles of earlier steps that it needs. [] is none; left out, the one before",
    ),
    command: text(`A quick shell command that checks it. ${STEP_TOOL} runs it`),
  },
  ["title", "detail", "serves", "check"],
);

export const SUBMIT_PLAN: ToolSchema = {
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
  blank: { title: "", requirements: [], phases: [], gates: [], assumptions: [], manual: [] },
};

export const ASK_USER: Omit<ToolSchema, "blank"> = {
  name: ASK_TOOL,
  label: "Ask the user",
  description: "Ask the user about what the repository cannot tell you.",
  parameters: object({ question: text() }),
};

export const FINISH_STEP: ToolSchema = {
  name: STEP_TOOL,
  label: "Finish the step",
  description:
    "End your task. Runs the step's command, if it has one, and returns a failure to you. Can follow your edits in the same reply.",
  parameters: object(
    {
      notes: text("What later steps must know, in a sentence or two"),
      blocked: {
        type: "boolean",
        description: "True if only the user can get it done; say why in notes",
      },
      command: text("Only to correct a step's command that proved mistaken"),
    },
    ["notes"],
  ),
  blank: { notes: "" },
};
