// Names that are stored in sessions or shown to models, and so must not change.

/** The verbs of /build that take no option. */
export const VERBS = [
  "status",
  "pause",
  "cancel",
  "undo",
  "report",
  "check",
  "list",
  "diff",
  "merge",
  "discard",
  "watch",
] as const;

export const SETTINGS_FILE = "build-engine.json";
/** Under the working tree's git directory. */
export const STATE_FOLDER = "pi-thrift";
export const STATUS_KEY = "build-engine";

/** In version 1's sessions, a message that starts or continues a planner's or builder's turns. */
export const ROLE_MESSAGE = "build-engine.turn";
export const REPORT_MESSAGE = "build-engine.report";
/** In version 1's sessions, the user's own model and tools while a build had changed them. */
export const LOAN_ENTRY = "build-engine.loan";

/** Context shaping's way back to text that it has cut. */
export const RECALL_TOOL = "recall_output";
export const PLAN_TOOL = "submit_plan";
export const ASK_TOOL = "ask_user";
export const STEP_TOOL = "finish_step";
