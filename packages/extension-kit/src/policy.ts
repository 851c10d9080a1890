// pi-thrift.json: what holds for the whole suite. A project's file can only tighten the user's.
import { dirname, join } from "node:path";
import { UserError } from "@pi-thrift/core";
import * as v from "valibot";
import { userSettingsPath } from "./host.ts";
import { readSettings } from "./settings.ts";

export const POLICY_FILE = "pi-thrift.json";

const Training = v.pipe(
  v.picklist(["ask", "never"]),
  v.description('"never" sends nothing to a service that may train on it, or does not say.'),
);

export const Policy = v.strictObject({
  billing: v.optional(
    v.pipe(
      v.record(
        v.pipe(v.string(), v.regex(/^[^/\s]+$/, 'expected a provider\'s name, such as "groq"')),
        v.picklist(["none", "allowed"]),
      ),
      v.description('By provider. "none": this key cannot be billed. "allowed": it may be.'),
    ),
    {},
  ),
  training: v.optional(Training, "ask"),
  secrets: v.optional(
    v.strictObject({
      mask: v.optional(
        v.pipe(v.boolean(), v.description("Mask secrets in what leaves this machine.")),
        true,
      ),
    }),
    {},
  ),
});
export type Policy = v.InferOutput<typeof Policy>;

export const ProjectPolicy = v.strictObject({
  billing: v.optional(v.never("only your own pi-thrift.json can answer this, not a project's")),
  training: v.optional(Training),
  secrets: v.optional(
    v.strictObject({ mask: v.optional(v.literal(true, "a project cannot turn masking off")) }),
  ),
});

async function read<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const settings = await readSettings(path, schema);
  if (settings.ok) return settings.value;
  throw new UserError(`${settings.message} Nothing is sent until it is mended.`);
}

/**
 * The policy for work in `cwd`, as the files are now. A project's file counts whether or not Pi
 * trusts it, and in its subfolders too. Throws for a broken file, which may hold a "never".
 */
export async function readPolicy(cwd: string): Promise<Policy> {
  const policy = await read(userSettingsPath(POLICY_FILE), Policy);
  for (let folder = cwd, last = ""; folder !== last; last = folder, folder = dirname(folder)) {
    const path = join(folder, ".pi", POLICY_FILE);
    if (path === userSettingsPath(POLICY_FILE)) continue;
    const { training, secrets } = await read(path, ProjectPolicy);
    if (training === "never") policy.training = training;
    if (secrets?.mask) policy.secrets.mask = true;
  }
  return policy;
}
