// Steps that run side by side meet one outage together. It is told, pushed and counted once.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { say } from "@pi-thrift/extension-kit/output";
import type { RoleEvent } from "../models/deps.ts";
import type { Phone } from "../phone/phone.ts";
import type { Log } from "../repo/log.ts";

export interface Outages {
  /** `key` is that of the action whose role had the event. */
  hear(key: string, event: RoleEvent): void;
  forget(key: string): void;
}

export function trackOutages(ctx: ExtensionContext, log: Log, phone: Phone): Outages {
  /** The actions that are waiting, and whether each one's wait is long. */
  const waiting = new Map<string, boolean>();
  let countedUntilMs = 0;
  return {
    hear(key, event) {
      if (event.type === "waited") {
        waiting.delete(key);
        const ms = Math.max(0, Math.min(event.ms, Date.now() - countedUntilMs));
        countedUntilMs = Date.now();
        log.record({ type: "waited", ms });
      }
      if (event.type !== "outage") return;
      const isNews = event.long ? !waiting.values().some(Boolean) : waiting.size === 0;
      waiting.set(key, event.long);
      if (!isNews) return;
      say(ctx, event.text);
      const text = `${event.text} It will go on by itself.`;
      if (event.long) void phone.push("waiting", "The build is waiting", text);
    },
    forget: (key) => void waiting.delete(key),
  };
}
