// The names that Pi, the model and session files know this extension by.

/** Memory extensions tend to take the plain name. */
export const RECALL_TOOL = "recall_output";
/** The id that recalls all that the user typed. */
export const ALL_MESSAGES_ID = "user";
export const STATUS_KEY = "context-shaping";
export const REQUEST_ENTRY = "context-shaping.request";
export const FOLD_ENTRY = "context-shaping.fold";

/** Every word here is paid for in each shaped request. */
export const RECALL = {
  name: RECALL_TOOL,
  description: "Show removed or clipped text again, a page at a time.",
  parameters: {
    type: "object",
    properties: { id: { type: "string" }, offset: { type: "number" } },
    required: ["id"],
  },
} as const;
