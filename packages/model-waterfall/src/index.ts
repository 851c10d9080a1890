import { isPool, provide, UserError } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { registerCommand } from "@pi-thrift/extension-kit/command";
import { defineExtension } from "@pi-thrift/extension-kit/host";
import { rungOfProvider } from "./plans.ts";
import { openSession, type WaterfallSession } from "./session/session.ts";
import { followTurns } from "./session/turns.ts";

/** A convention that other waterfalls and their consumers already share. */
const SNAPSHOT_CHANNEL = "pi-plugins.model-waterfall.v1";

export default defineExtension((pi) => {
  let session: WaterfallSession | undefined;

  pi.on("session_start", async (event, ctx) => {
    session = await openSession(pi, ctx, event.reason);
  });
  followTurns(pi, () => session);
  pi.on("session_shutdown", async () => {
    await session?.close();
    session = undefined;
  });

  provide(pi.events, "waterfall", {
    async route({ named, on = named, stays }) {
      const live = on && !rungOfProvider(on.provider) ? undefined : await session?.live();
      if (live) return live.route({ named, on, stays });
      const why = session?.loaded.problem ?? "The waterfall is off, as its order is empty.";
      return on ? { kind: "send", model: on } : { kind: "none", why };
    },
    async note(model, response) {
      if (isPool(model) || !rungOfProvider(model.provider)) return false;
      const live = await session?.live();
      const mark = await live?.quotas.note(model, response);
      if (mark) await live?.refresh();
      return mark !== undefined;
    },
  });

  pi.events.on(SNAPSHOT_CHANNEL, (query) => {
    if (session && query && Reflect.get(Object(query), "kind") === "query") {
      Object.assign(query, { snapshot: structuredClone(session.snapshot) });
    }
  });

  registerCommand(pi, {
    name: "waterfall",
    summary: "Show which rung this session is on, and each subscription's quota",
    usage: [["", "Shows the last choice and each rung. Reads no quota and calls no model."]],
    async run(args, ctx) {
      if (args) throw new UserError("/waterfall takes no arguments.");
      const { showWaterfall } = await load(() => import("./session/command.ts"));
      if (session) await showWaterfall(ctx, session);
    },
  });
});
