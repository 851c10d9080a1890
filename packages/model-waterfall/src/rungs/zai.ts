// Z.AI's GLM Coding Plan. Its key also works at the pay-per-use address, on the same host.
import { Disabled } from "../usage/errors.ts";
import type { Rung } from "./rung.ts";

export const zai: Rung = {
  quota({ baseUrl }) {
    if (!baseUrl.includes("/api/paas/")) return undefined;
    throw new Disabled("Pi sends it to the pay-per-use address, which can bill");
  },
};
