// What model-waterfall.json may hold, and how a project's file lies over the user's.
import { readSettings } from "@pi-thrift/extension-kit/settings";
import * as v from "valibot";
import { RUNG_IDS, type RungId } from "./plans.ts";

export const SETTINGS_FILE = "model-waterfall.json";
export const LONGEST_READ_SECONDS = 120;

const Order = v.pipe(
  v.array(v.picklist(RUNG_IDS)),
  // Bounds the search for repeats, since a project's file can be anyone's.
  v.maxLength(100, "expected each rung at most once"),
  v.checkItems(
    (id, at, order) => order.indexOf(id) === at,
    ({ input }) => `"${input}" appears twice`,
  ),
  v.description("The rungs, best first, each at most once. An empty list turns the waterfall off."),
);

const ModelId = v.pipe(
  v.string(),
  v.regex(/^[!-~]{1,200}$/, "expected a model's id, with no spaces"),
  v.description("The model's id in Pi, without its provider. Unset: Pi's default for it."),
);

const UsageUrl = v.pipe(
  v.string(),
  // The message leaves out the value, which may hold a password.
  v.regex(
    /^(https:\/\/[^\s/@?#]+|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?)(\/\S*)?$/,
    "expected an https address, or an http one on this machine, since it is sent your token",
  ),
  v.description("Replaces the service's usage address. It is sent the login's token."),
);

const Unread = v.optional(v.strictObject({ model: v.optional(ModelId) }), {});
const Read = v.optional(
  v.strictObject({ model: v.optional(ModelId), usageUrl: v.optional(UsageUrl) }),
  {},
);

const Rungs = v.strictObject({
  anthropic: v.optional(
    v.strictObject({
      model: v.optional(ModelId),
      usageUrl: v.optional(UsageUrl),
      allowExtraUsage: v.optional(
        v.pipe(
          v.boolean(),
          v.description("Use this rung even though the account can be billed for extra usage."),
        ),
        false,
      ),
    }),
    {},
  ),
  openai: Read,
  google: v.optional(
    v.strictObject({
      model: v.optional(ModelId),
      usageUrl: v.optional(UsageUrl),
      source: v.optional(
        v.pipe(
          v.picklist(["http", "agy"]),
          v.description("Read quota with Pi's Antigravity login, or from Google's own CLI."),
        ),
        "http",
      ),
    }),
    {},
  ),
  "github-copilot": Read,
  "kimi-coding": Read,
  "opencode-go": Read,
  "muse-code": Unread,
  "google-ai-ultra": Unread,
  meta: Unread,
  xai: Unread,
  zai: Unread,
  "free-pool": v.optional(
    v.strictObject({
      model: v.optional(v.pipe(ModelId, v.description("The pool's name.")), "auto"),
    }),
    {},
  ),
});

export const WaterfallSettings = v.strictObject({
  order: v.optional(Order),
  whenSpent: v.optional(
    v.pipe(
      v.picklist(["ask", "switch", "stay"]),
      v.description("What follows when the plan in use runs out."),
    ),
    "ask",
  ),
  threshold: v.optional(
    v.pipe(
      v.number(),
      // 0.95 is a slip for 95, and would skip nearly every rung.
      v.minValue(1, "expected a percentage from 1 to 100"),
      v.maxValue(100, "expected a percentage from 1 to 100"),
      v.description("The percentage used at which a window counts as spent."),
    ),
    95,
  ),
  timeoutSeconds: v.optional(
    v.pipe(
      v.number(),
      v.minValue(1),
      v.maxValue(LONGEST_READ_SECONDS),
      v.description("The time limit on each rung's read. Unset: 5, or 10 for a CLI."),
    ),
  ),
  footer: v.optional(
    v.pipe(v.boolean(), v.description("Show the rung in use in the footer.")),
    false,
  ),
  rungs: v.optional(v.pipe(Rungs, v.description("Each rung's own settings.")), {}),
});
export type WaterfallSettings = v.InferOutput<typeof WaterfallSettings>;

export const ProjectSettings = v.strictObject({ order: v.optional(Order) });

export interface LoadedSettings {
  /** Undefined when a broken file has turned the waterfall off. */
  settings?: WaterfallSettings & { projectOrder?: RungId[] };
  /** What to tell the user about a broken file. */
  problem?: string;
}

export async function loadSettings(
  userPath: string,
  projectPath?: string,
): Promise<LoadedSettings> {
  const off = (cause: string): LoadedSettings => ({ problem: `The waterfall is off. ${cause}` });
  const user = await readSettings(userPath, WaterfallSettings);
  const project =
    projectPath && projectPath !== userPath
      ? await readSettings(projectPath, ProjectSettings)
      : undefined;
  if (project?.ok === false) return off(project.message);
  if (!user.ok) return off(user.message);
  return { settings: { ...user.value, projectOrder: project?.value.order } };
}
