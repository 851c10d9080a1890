import { UserError } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { registerCommand } from "@pi-thrift/extension-kit/command";
import { defineExtension } from "@pi-thrift/extension-kit/host";
import { openSession, type WaterfallSession } from "./session/session.ts";

/** A convention that other waterfalls and their consumers already share. */
const SNAPSHOT_CHANNEL = "pi-plugins.model-waterfall.v1";

export default defineExtension((pi) => {
  let session: WaterfallSession | undefined;

  pi.on("session_start", async (event, ctx) => {
    session = await openSession(pi, ctx, event.reason);
  });
  pi.on("input", () => session?.noteTurn());
  // Another extension can start a turn with no input.
  pi.on("agent_start", () => session?.noteTurn());
  pi.on("session_shutdown", async () => {
    await session?.close();
    session = undefined;
  });

  pi.events.on(SNAPSHOT_CHANNEL, (query) => {
    if (session && query && Reflect.get(Object(query), "kind") === "query") {
      Object.assign(query, { snapshot: structuredClone(session.snapshot) });
    }
  });

  registerCommand(pi, {
    name: "waterfall",
    summary: "Show which model this session started on, and each subscription's quota",
    usage: [["", "Shows the startup choice and each rung. Reads no quota and calls no model."]],
    async run(args, ctx) {
      if (args) throw new UserError("/waterfall takes no arguments.");
      const { showWaterfall } = await load(() => import("./session/command.ts"));
      if (session) await showWaterfall(pi, ctx, session);
    },
  });
});
