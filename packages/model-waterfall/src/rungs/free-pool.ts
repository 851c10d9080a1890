// A free pool. Only pools that the user has switched on are among Pi's models.
import { POOL_PROVIDER } from "@pi-thrift/core";
import { Disabled } from "../usage/errors.ts";
import type { Rung } from "./rung.ts";

export const freePool: Rung = ({ "free-pool": { model: pool } }, deps) => {
  const model = deps.findModel(POOL_PROVIDER, pool);
  if (!model) throw new Disabled(`the pool "${pool}" is not on; see /free-pool`);
  return { model };
};
