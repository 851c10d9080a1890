// free-pool.json. A project has no file of its own, since a pool decides where conversations go.
import { MODEL_NAME, modelRef, POOL_PROVIDER } from "@pi-thrift/core";
import { catalogService, SERVICES, type ServiceProfile } from "@pi-thrift/quota/services";
import * as v from "valibot";

export const SETTINGS_FILE = "free-pool.json";
/** The hidden provider behind the pools' virtual models. */
export const ROUTER = "free-pool-router";
export const MAX_MEMBERS = 200;
const MAX_POOLS = 32;

export const RANGES = {
  weight: [1, 100],
  cycles: [1, 10_000],
  waitSeconds: [0, 60],
  responseStartSeconds: [0, 300],
} as const;

export function rulesFor(model: string): Required<NonNullable<ServiceProfile["pool"]>> {
  const usual = { defaultWeight: 1, maxWeight: RANGES.weight[1], rotates: false };
  return { ...usual, ...catalogService(modelRef(model).provider)?.pool };
}

export const OVH_POOL = { name: "ovh", provider: "free-ovh" };

export function isPoolModel(model: string): boolean {
  return [POOL_PROVIDER, ROUTER].includes(modelRef(model).provider);
}

function whole([min, max]: readonly [number, number]): v.GenericSchema<number> {
  const message = `expected a whole number from ${min} to ${max}`;
  return v.pipe(v.number(), v.integer(message), v.minValue(min, message), v.maxValue(max, message));
}

export const PoolName = v.pipe(
  v.string(),
  v.regex(
    /^(?!(?:status|preview|constructor|prototype)$)[a-z0-9][a-z0-9_-]{0,31}$/,
    'a pool\'s name is up to 32 lower-case letters, digits, "-" and "_", other than "status" and "preview"',
  ),
);

const ModelName = v.pipe(
  v.string(),
  v.maxLength(300),
  v.regex(MODEL_NAME, 'expected a model as "provider/id"'),
  v.description('A Pi model, as "provider/id".'),
);

const Member = v.pipe(
  v.union([
    ModelName,
    v.strictObject({
      model: ModelName,
      weight: v.optional(
        v.pipe(whole(RANGES.weight), v.description("Requests in each round-robin visit.")),
      ),
      thinking: v.optional(
        v.pipe(
          v.string(),
          v.regex(/^[\w-]{1,32}$/, 'expected "default", "auto" or the name of a thinking mode'),
          v.description('"default" (the provider\'s), "auto" (follow Pi) or one of its modes.'),
        ),
      ),
    }),
  ]),
  v.transform((given) => {
    const { model, ...rest } = typeof given === "string" ? { model: given } : given;
    return { ...newMember(model), ...rest };
  }),
  v.check(({ model }) => !isPoolModel(model), "a pool cannot be a member of a pool"),
  v.check(
    ({ model, weight }) => weight <= rulesFor(model).maxWeight,
    ({ input: { model } }) => `the weight of ${model} is at most ${rulesFor(model).maxWeight}`,
  ),
);

export interface Member {
  model: string;
  weight: number;
  thinking: string;
}

export function newMember(model: string): Member {
  return { model, weight: rulesFor(model).defaultWeight, thinking: "default" };
}

const Pool = v.strictObject({
  enabled: v.optional(
    v.pipe(v.boolean(), v.description("Your consent to send conversations to these members.")),
    false,
  ),
  services: v.optional(
    v.pipe(
      v.array(v.picklist(SERVICES.filter(({ catalog }) => catalog).map(({ id }) => id))),
      v.description(
        "Free services from the catalog. Their models follow the members, strongest first.",
      ),
    ),
    [],
  ),
  exclude: v.optional(
    v.pipe(v.array(ModelName), v.description("Models of those services to leave out.")),
    [],
  ),
  members: v.optional(
    v.pipe(
      v.array(Member),
      v.maxLength(MAX_MEMBERS, `a pool has at most ${MAX_MEMBERS} members`),
      v.description("The models, in order. With no services, a pool that is on needs two."),
      v.check(
        (members) => new Set(members.map(({ model }) => model)).size === members.length,
        "a model is listed twice; list it once, with a weight",
      ),
    ),
    [],
  ),
  schedule: v.optional(
    v.pipe(
      v.picklist(["auto", "priority", "round-robin"]),
      v.description('"auto" is round robin for a pool of Kilo models alone, otherwise priority.'),
    ),
    "auto",
  ),
  cycles: v.optional(
    v.pipe(
      v.union([v.literal("continuous"), whole(RANGES.cycles)]),
      v.description("Round robin only: the passes after which the pool pauses."),
    ),
    "continuous",
  ),
  waitSeconds: v.optional(
    v.pipe(whole(RANGES.waitSeconds), v.description("How long to wait for a ready member.")),
    60,
  ),
  responseStartSeconds: v.optional(
    v.pipe(
      whole(RANGES.responseStartSeconds),
      v.description(
        "How long a member may go without output, at any point of its reply. 0 is no limit. Unset, it is 90 seconds, and longer for local models and hidden thinking.",
      ),
    ),
  ),
  failover: v.optional(
    v.pipe(
      v.picklist(["provider-faults", "limits-only"]),
      v.description('"limits-only" hands off on a 429 or a stall alone.'),
    ),
    "provider-faults",
  ),
});
export type Pool = v.InferOutput<typeof Pool>;

export function newPool(): Pool {
  return v.parse(Pool, {});
}

/** The pool that /free-ovh-pool edits takes OVHcloud's models only. */
export function mayJoin(name: string, model: string): boolean {
  return name !== OVH_POOL.name || modelRef(model).provider === OVH_POOL.provider;
}

function isOvhPool({ schedule, members, services }: Pool = newPool()): boolean {
  return (
    schedule !== "round-robin" &&
    services.length === 0 &&
    members.every(({ model }) => mayJoin(OVH_POOL.name, model))
  );
}

export const PoolSettings = v.strictObject({
  pools: v.optional(
    v.pipe(
      v.record(PoolName, Pool),
      v.check(
        (pools) => isOvhPool(pools[OVH_POOL.name]),
        `the pool "${OVH_POOL.name}" is a priority pool of ${OVH_POOL.provider} models only`,
      ),
      v.maxEntries(MAX_POOLS, `there are at most ${MAX_POOLS} pools`),
      v.description("Each pool that is on is the Pi model free-pool/<name>."),
    ),
    {},
  ),
});
export type Pools = v.InferOutput<typeof PoolSettings>["pools"];

/** Whether a pool is enabled and has a service or two members. */
export function isOn(pool: Pool | undefined): pool is Pool {
  return pool?.enabled === true && (pool.services.length > 0 || pool.members.length >= 2);
}

export function poolModel(name: string): string {
  return `${POOL_PROVIDER}/${name}`;
}
