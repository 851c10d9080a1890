// Plays a weak model: a script's replies, some of them in the faulty forms that free models send.
import type { Reply, Script } from "./script.ts";
import { type CallSpec, WRITTEN_CALLS } from "./written-calls.ts";

type Spoil = (calls: CallSpec[], reply: Reply) => Reply;

const FOREIGN_NAMES: Record<string, string> = {
  read: "read_file",
  write: "write_file",
  edit: "edit_file",
  bash: "run_shell_command",
  path: "file_path",
  command: "cmd",
};

const eachCall =
  (change: (call: CallSpec) => NonNullable<Reply["toolCalls"]>[number]): Spoil =>
  (calls, reply) => ({ ...reply, toolCalls: calls.map(change) });

const asText =
  (write: (calls: CallSpec[]) => string): Spoil =>
  (calls, { text, ...reply }) => ({
    ...reply,
    text: `${text ? `${text}\n\n` : ""}${write(calls)}`,
    toolCalls: [],
  });

/** The right reply in a wrong form. */
const FAULTS_OF_FORM: Record<string, Spoil> = {
  ...Object.fromEntries(
    Object.entries(WRITTEN_CALLS).map(([name, write]) => [name, asText(write)]),
  ),
  "in-reasoning": (calls, { pauseMs }) => ({
    thinking: `Time to act.\n${WRITTEN_CALLS.qwen(calls)}`,
    pauseMs,
  }),
  "think-tags": (_, reply) => ({ ...reply, text: `<think>Easy.</think>\n${reply.text ?? ""}` }),
  "stray-token": eachCall((call) => ({ ...call, name: `${call.name}<|channel|>commentary` })),
  "foreign-names": eachCall(({ name, arguments: given }) => ({
    name: FOREIGN_NAMES[name] ?? name,
    arguments: Object.fromEntries(
      Object.entries(given).map(([key, value]) => [
        (name in FOREIGN_NAMES && FOREIGN_NAMES[key]) || key,
        value,
      ]),
    ),
  })),
  "encoded-twice": eachCall((call) => ({
    ...call,
    arguments: JSON.stringify(JSON.stringify(call.arguments)),
  })),
};

/** The script is not asked for these, so it gives the same reply to the next request. */
const LOST_REPLIES: Record<string, Reply> = {
  empty: {},
  "only-thinking": { thinking: "There are several ways to begin, and the first" },
  "cut-off": { toolCalls: [{ name: "bash", arguments: '{"command":"echo cut' }] },
};

export const WEAK_FAULTS = {
  mendable: Object.keys(FAULTS_OF_FORM),
  lost: Object.keys(LOST_REPLIES),
};

export interface Weakness {
  /** The share of replies that are faulty. They are spread evenly, so that a short run has its share. */
  rate: number;
  /** Names from `WEAK_FAULTS`, taken in turn. All of them, unless set. */
  faults?: string[];
  /** Picks the faults at random instead. */
  random?: () => number;
}

function callsOf({ toolCalls = [] }: Reply): CallSpec[] {
  return toolCalls.flatMap(({ name, arguments: given }) =>
    typeof given === "string" ? [] : [{ name, arguments: given }],
  );
}

export function weakModel(script: Script, { rate, faults, random }: Weakness): Script {
  const names = faults ?? [...WEAK_FAULTS.mendable, ...WEAK_FAULTS.lost];
  let [replies, faulty] = [0, 0];
  return async (call) => {
    if (Math.floor(++replies * rate) <= faulty) return script(call);
    const name = names[random ? Math.floor(random() * names.length) : faulty % names.length] ?? "";
    const lost = LOST_REPLIES[name];
    const said = lost ?? (await script(call));
    const calls = typeof said === "string" ? [] : callsOf(said);
    // A reply with no call is left as it is, and the fault waits for the next.
    if (typeof said === "string" || (!lost && calls.length === 0)) return said;
    faulty++;
    return FAULTS_OF_FORM[name]?.(calls, said) ?? said;
  };
}
