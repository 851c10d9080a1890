// The editor's screens for adding a member and for changing one.
import { find, modelName } from "@pi-thrift/core";
import { formatCount } from "@pi-thrift/extension-kit";
import { askNumber, type Item, pick } from "@pi-thrift/extension-kit/menu";
import { warn } from "@pi-thrift/extension-kit/output";
import { isVirtual } from "@pi-thrift/extension-kit/pi/models";
import { thinkingChoices } from "../connections.ts";
import { trainingBlock } from "../consent/rules.ts";
import { isRoundRobin } from "../routing/schedule.ts";
import {
  isPoolModel,
  MAX_MEMBERS,
  type Member,
  mayJoin,
  newMember,
  type Pool,
  rulesFor,
} from "../settings.ts";
import { describeCaveat, describeCost } from "./costs.ts";
import type { ScreenDeps } from "./page.ts";

const THINKING_MEANINGS = new Map([
  ["default", "the provider's own"],
  ["auto", "follows Pi's thinking level"],
]);

/** Free models first, best first; then the user's own connections. */
function candidates({ runtime, ctx, consent, name }: ScreenDeps, pool: Pool): Item<string>[] {
  const catalog = find(runtime.extension.pi.events, "freeModels")?.list() ?? [];
  const free = new Map(catalog.map((model, rank) => [model.name, { ...model, rank }]));
  const taken = new Set(pool.members.map(({ model }) => model));
  const rank = ({ value }: Item<string>): number => free.get(value)?.rank ?? catalog.length;
  return ctx.modelRegistry
    .getAvailable()
    .filter((model) => !isVirtual(model))
    .map((model) => {
      const value = modelName(model);
      const connection = { model, free: free.get(value), signedIn: true };
      const facts = [
        trainingBlock(connection, consent) && describeCaveat(connection, consent),
        describeCost(connection, consent),
        formatCount(model.contextWindow),
        free.get(value)?.tools === false && "no tools",
        model.input.includes("image") && "images",
      ];
      return { label: value, detail: facts.filter(Boolean).join(", "), value };
    })
    .filter(({ value }) => !taken.has(value) && !isPoolModel(value) && mayJoin(name, value))
    .sort((a, b) => rank(a) - rank(b));
}

export async function addMember(deps: ScreenDeps, pool: Pool): Promise<void> {
  const { ctx } = deps;
  if (pool.members.length >= MAX_MEMBERS)
    return warn(ctx, `A pool has at most ${MAX_MEMBERS} members.`);
  const items = candidates(deps, pool);
  if (items.length === 0) {
    return warn(
      ctx,
      "There is no other model to add. Run /free-refresh, or connect a service with /login.",
    );
  }
  const chosen = await pick(ctx, { title: "Add a member", items });
  if (chosen) pool.members.push(newMember(chosen.value));
}

async function chooseThinking({ runtime, ctx }: ScreenDeps, member: Member): Promise<void> {
  const connection = runtime.lookup(ctx)(member.model);
  const modes = connection ? thinkingChoices(connection) : [...THINKING_MEANINGS.keys()];
  const items = modes.map((value) => ({
    label: value,
    detail: THINKING_MEANINGS.get(value),
    value,
  }));
  const title = `Thinking for ${member.model}`;
  const chosen = await pick(ctx, { title, items, start: member.thinking });
  member.thinking = chosen?.value ?? member.thinking;
}

/** For a member that a service brought. */
export async function editRanked({ ctx }: ScreenDeps, pool: Pool, model: string): Promise<void> {
  const items = [
    {
      label: "Pin",
      detail: "try it before the ranked models",
      value: () => pool.members.push(newMember(model)),
    },
    {
      label: "Exclude",
      detail: "never use it in this pool",
      value: () => pool.exclude.push(model),
    },
  ];
  (await pick(ctx, { title: model, items }))?.value();
}

export async function editMember(deps: ScreenDeps, pool: Pool, member: Member): Promise<void> {
  const { ctx } = deps;
  const { members } = pool;
  const at = members.indexOf(member);
  const move = (to: number): void => {
    members.splice(to, 0, ...members.splice(at, 1));
  };
  const weigh = async (): Promise<void> => {
    const range = [1, rulesFor(member.model).maxWeight] as const;
    member.weight =
      (await askNumber(ctx, "Requests in each visit", range, member.weight)) ?? member.weight;
  };
  const items: (Item<() => unknown> | false)[] = [
    at > 0 && { label: "Move up", value: () => move(at - 1) },
    at < members.length - 1 && { label: "Move down", value: () => move(at + 1) },
    at > 1 && { label: "Move to the top", value: () => move(0) },
    { label: "Thinking", detail: member.thinking, value: () => chooseThinking(deps, member) },
    isRoundRobin(pool) && { label: "Weight", detail: String(member.weight), value: weigh },
    { label: "Remove", value: () => members.splice(at, 1) },
  ];
  const chosen = await pick(ctx, { title: member.model, items: items.filter((item) => !!item) });
  await chosen?.value();
}
