// Reads a plan as a model or a person wrote it. What is plain in meaning is taken, and all the rest
// is reported at once.
import { problemsIn } from "@pi-thrift/extension-kit/check";
import { type Fields, parseJson } from "@pi-thrift/replies/json";
import * as v from "valibot";
import { MAX_STEPS, Plan } from "./plan.ts";

const MAX_PROBLEMS = 20;

export type PlanReading = { ok: true; plan: Plan } | { ok: false; problems: string[] };

/** Small models send one item bare, and a nested list as a string of JSON. */
function listOf(value: unknown): unknown[] | undefined {
  if (value === undefined || value === null) return undefined;
  if (Array.isArray(value)) return value;
  if (typeof value !== "string") return [value];
  // A shell's `[ -f a ]` and a route's `[id].ts` could be "repaired" into lists too.
  const parsed = /^\s*(\[(\s*[{\]]|(\n\s*)?["'])|\{\s*["'])/.test(value)
    ? parseJson(value)
    : undefined;
  if (parsed !== undefined) return [parsed].flat();
  return value.trim() ? [value] : [];
}

/** Leaves out what is undefined, so that it reads as missing. */
function amend(value: unknown, changes: (fields: Fields) => Fields): unknown {
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries({ ...value, ...changes({ ...value }) });
  return Object.fromEntries(entries.filter(([, field]) => field !== undefined));
}

function same(a: unknown, b: unknown): boolean {
  return String(a).trim().toLowerCase() === String(b).trim().toLowerCase();
}

function fieldOf(items: unknown[] | undefined, key: string): unknown[] {
  return items?.map((item) => Object(item)[key]) ?? [];
}

function loosen(input: unknown): unknown {
  return amend(input, (plan) => {
    const ids = fieldOf(listOf(plan.requirements), "id");
    const served = (id: unknown): unknown[] =>
      (ids.includes(id) || typeof id !== "string" ? [id] : id.split(",")).map(
        (part) => ids.find((it) => it === part) ?? ids.find((it) => same(it, part)) ?? part,
      );
    const phases = listOf(plan.phases ?? (plan.steps && { title: plan.title, steps: plan.steps }));
    const titles = phases?.flatMap((phase) => fieldOf(listOf(Object(phase).steps), "title")) ?? [];
    const step = ({ serves, files, after, command, check }: Fields): Fields => ({
      serves: listOf(serves)?.flatMap(served),
      files: listOf(files),
      after: listOf(after)?.map((title) => titles.find((it) => same(it, title)) ?? title),
      command: command || undefined,
      check: check || command || check,
    });
    return {
      requirements: listOf(plan.requirements),
      phases: phases?.map((phase) =>
        amend(phase, ({ steps }) => ({ steps: listOf(steps)?.map((it) => amend(it, step)) })),
      ),
      gates: [...new Set(listOf(plan.gates))],
      assumptions: listOf(plan.assumptions),
      manual: listOf(plan.manual),
    };
  });
}

/** These are looked for whatever the plan's shape, so that they come with its other problems. */
function brokenLinks(plan: Fields): string[] {
  const names = (values: unknown[]): string[] =>
    values.flatMap((it) => (it === undefined ? [] : String(it).trim()));
  const steps = fieldOf(listOf(plan.phases), "steps").flatMap((it) => listOf(it) ?? []);
  const ids = names(fieldOf(listOf(plan.requirements), "id"));
  const served = new Set(names(fieldOf(steps, "serves").flat()));
  const problems = [
    ...ids.filter((id, at) => ids.indexOf(id) < at).map((id) => `two requirements are "${id}"`),
    ...[...served.difference(new Set(ids))].map(
      (id) => `a step serves "${id}", which is no requirement's id`,
    ),
    ...ids.filter((id) => !served.has(id)).map((id) => `no step serves the requirement "${id}"`),
  ];
  if (steps.length > MAX_STEPS) return [`a plan may have at most ${MAX_STEPS} steps`];
  for (const [at, step] of steps.entries()) {
    const { title, after = [] } = Object(step);
    const earlier = names(fieldOf(steps.slice(0, at), "title"));
    for (const needed of names(after).filter((it) => !earlier.includes(it)))
      problems.push(`"${title}" is after "${needed}", which is no earlier step's title`);
  }
  return problems;
}

export function readPlan(input: unknown): PlanReading {
  const loose = loosen(input);
  const problems = [...problemsIn(Plan, loose), ...brokenLinks(Object(loose))];
  if (problems.length === 0) return { ok: true, plan: v.parse(Plan, loose) };
  const more = problems.splice(MAX_PROBLEMS).length;
  return { ok: false, problems: more > 0 ? [...problems, `and ${more} more`] : problems };
}
