// The schemas of build-engine.json: the user's own, and the narrower one for a project.
import { MODEL_NAME, WATERFALL_ROLE } from "@pi-thrift/core";
import * as v from "valibot";
import { Gates } from "./engine/plan.ts";

function count(most: number, description: string): v.GenericSchema<number> {
  return v.pipe(
    v.number(),
    v.integer(),
    v.minValue(1),
    v.maxValue(most),
    v.description(description),
  );
}

const Role = v.pipe(
  v.string(),
  v.regex(
    new RegExp(`^${WATERFALL_ROLE}$|${MODEL_NAME.source}`),
    'expected a model, as "provider/id", or "waterfall"',
  ),
);
const Topic = v.pipe(
  v.string(),
  v.regex(/^[\w-]{1,64}$/, "expected 1 to 64 letters, digits, - or _"),
);
const Server = v.pipe(
  v.string(),
  v.regex(/^https?:\/\/[^\s@?#]+$/, "expected an http(s) address with no password or query"),
  v.url("expected an http(s) address"),
);
// The messages leave out what was found, in case it is the token itself.
const Variable = v.pipe(
  v.string("expected the name of an environment variable"),
  v.regex(/^(?!tk_)[A-Za-z_]\w*$/, "expected the name of an environment variable, not a token"),
);

const Notify = v.pipe(
  v.strictObject({
    url: v.optional(v.pipe(Server, v.description("The ntfy server.")), "https://ntfy.sh"),
    topic: v.optional(v.pipe(Topic, v.description("Where pushes go. Without it, none is sent."))),
    tokenEnv: v.optional(
      v.pipe(Variable, v.description("The environment variable that holds the token.")),
    ),
    replyTopic: v.optional(
      v.pipe(Topic, v.description("Where the Approve and Cancel buttons write.")),
    ),
  }),
  v.check(
    ({ topic, replyTopic }) => !replyTopic || (topic !== undefined && topic !== replyTopic),
    'a "replyTopic" needs a "topic" that differs from it',
  ),
);
export type Notify = v.InferOutput<typeof Notify>;

const gates = v.optional(
  v.pipe(Gates, v.description("Commands that must exit with 0 for a build to pass.")),
);
const setup = v.optional(
  v.pipe(Gates, v.description("Commands that make a new checkout ready for the gates.")),
);
const ask = v.pipe(v.boolean(), v.description("Whether a first request is offered as a build."));

export const BuildSettings = v.strictObject({
  roles: v.optional(
    v.strictObject({
      planner: v.optional(v.pipe(Role, v.description("Writes the plan."))),
      builder: v.optional(v.pipe(Role, v.description("Carries out each step."))),
      judge: v.optional(v.pipe(Role, v.description("Grades the plan, each phase and the result."))),
    }),
    {},
  ),
  gates,
  setup,
  parallel: v.optional(count(16, "The most steps of one build that run at once."), 4),
  ask: v.optional(ask, true),
  notify: v.optional(Notify, {}),
  silenceSeconds: v.optional(count(3600, "A model that is silent this long is down."), 90),
  gateSeconds: v.optional(
    count(86_400, "A gate, a commit or a builder's command that takes longer is killed."),
    900,
  ),
  stepRequests: v.optional(count(1000, "The most requests that one step may take."), 40),
});
export type BuildSettings = v.InferOutput<typeof BuildSettings>;

export const ProjectBuildSettings = v.strictObject({ gates, setup, ask: v.optional(ask) });
