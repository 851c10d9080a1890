// The soak's model: numbered replies, so that a repeat or a splice shows, and random faults.
import type { Fault, Reply, Script } from "@pi-thrift/simulator";
import { SHOW_SECRETS } from "../planted-secrets.ts";

export const TOOL_LOG = "tools.log";

const FAULTS: ((said: string) => Fault)[] = [
  () => ({ kind: "refuse", with: "rateLimit" }),
  () => ({ kind: "refuse", with: "rateLimit" }),
  () => ({ kind: "refuse", with: "overload" }),
  () => ({ kind: "stall" }),
  (said) => ({ kind: "hang", afterText: said }),
  () => ({ kind: "cut" }),
  (said) => ({ kind: "cut", afterText: said }),
  () => ({ kind: "stream-error", error: { message: "Provider returned error", code: 502 } }),
  (said) => ({
    kind: "stream-error",
    error: { message: "Overloaded", code: 503 },
    afterText: said,
  }),
];

export function unreliableModel(random: () => number): Script {
  let replies = 0;
  return ({ tools }): Reply => {
    const number = ++replies;
    const text = `[reply ${number}] ${"Working through it. ".repeat(1 + random() * 20)}[reply ${number}]`;
    const fault = random() < 0.15 && FAULTS[Math.floor(random() * FAULTS.length)];
    if (fault) return { fault: fault(text.slice(0, 30)) };
    if (tools.length === 0 || random() < 0.12) return { text };
    // Mostly small results, and now and then one that is over every budget by itself.
    const lines = Math.ceil(random() ** 6 * 6000);
    const secrets = random() < 0.2 ? SHOW_SECRETS : "";
    const command = `echo ${number} >> ${TOOL_LOG}; seq ${lines}; ${secrets}`;
    return { text, toolCalls: [{ name: "bash", arguments: { command } }] };
  };
}
