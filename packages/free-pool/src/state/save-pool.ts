// Writes one pool into the user's file, touching only what changed.
import { isDeepStrictEqual } from "node:util";
import { UserError } from "@pi-thrift/core";
import { type Edit, editSettings } from "@pi-thrift/extension-kit/settings";
import * as v from "valibot";
import {
  type Member,
  newMember,
  newPool,
  type Pool,
  PoolSettings,
  type Pools,
} from "../settings.ts";
import { rearrangeList } from "./rearrange-list.ts";

const Written = v.object({
  pools: v.record(v.string(), v.object({ members: v.optional(v.array(v.unknown())) })),
});

/** A bare name, unless something differs from the defaults. */
function written({ model, weight, thinking }: Member): unknown {
  const usual = newMember(model);
  const rest = {
    ...(weight !== usual.weight && { weight }),
    ...(thinking !== usual.thinking && { thinking }),
  };
  return Object.keys(rest).length > 0 ? { model, ...rest } : model;
}

function memberEdits(path: string[], raw: unknown[], before: Member[], after: Member[]): Edit[] {
  const places = new Map(before.map(({ model }, at) => [model, at]));
  const changes = after.flatMap((member): Edit[] => {
    const at = places.get(member.model) ?? -1;
    const old = before[at];
    if (!old || isDeepStrictEqual(old, member)) return [];
    if (typeof raw[at] === "string") return [{ path: [...path, at], value: written(member) }];
    return (["weight", "thinking"] as const)
      .filter((key) => old[key] !== member[key])
      .map((key) => ({ path: [...path, at, key], value: member[key] }));
  });
  const order = after.map((member) => places.get(member.model) ?? { value: written(member) });
  const same = before.length === after.length && order.every((place, at) => place === at);
  return same ? changes : [...changes, (text) => rearrangeList(text, path, order)];
}

/** `base` is the pool that the user reviewed a change to. If the file no longer has it, this throws. */
export async function savePool(
  path: string,
  name: string,
  base: Pool | undefined,
  pool: Pool,
): Promise<Pools> {
  const settings = await editSettings(path, PoolSettings, ({ pools }, file) => {
    if (!isDeepStrictEqual(pools[name], base)) {
      throw new UserError(
        `Pool "${name}" has changed in ${path} since you opened it. Review it again.`,
      );
    }
    const before = base ?? newPool();
    const { members, ...rest } = pool;
    const edits: Edit[] = Object.entries(rest)
      .filter(
        ([key, value]) =>
          !isDeepStrictEqual(value, Reflect.get(before, key)) || (!base && key === "enabled"),
      )
      .map(([key, value]) => ({ path: ["pools", name, key], value }));
    const at = ["pools", name, "members"];
    const raw = v.is(Written, file) ? file.pools[name]?.members : undefined;
    if (raw) return [...edits, ...memberEdits(at, raw, before.members, members)];
    return [...edits, { path: at, value: members.map(written) }];
  });
  return settings.pools;
}
