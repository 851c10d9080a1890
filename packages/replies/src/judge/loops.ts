// Notices a model that makes the same calls again and again, and gets the same results.
import { contentText, type Message, type ToolCall } from "@mariozechner/pi-ai";

const REPEATS = 3;
/** A check on something outside may rightly give the same answer for a while. */
const POLL_REPEATS = 12;
const SHARED_REPEATS = 6;
const LONGEST_CYCLE = 3;
const WAITS = /\b(?:sleep|wait|watch|Start-Sleep)\b/;
const POLLS =
  /\b(?:curl|wget|ping|nc|ps|pgrep|jobs|tail|lsof|kubectl|systemctl|squeue|gh (?:run|pr)|docker (?:compose )?(?:ps|logs|inspect)|tmux capture-pane)\b/;
const POLLING_TOOL = /status|poll|output|progress|logs?$/i;

interface Turn {
  calls: ToolCall[];
  results: string[];
  model: string;
}

/** Calls that cannot run are alike whatever their arguments. */
function keyOf(calls: ToolCall[], tools: string[]): string {
  return JSON.stringify(
    calls.map(({ name, arguments: given }) =>
      tools.includes(name) ? [name, Object.entries(given ?? {}).sort()] : "unknown",
    ),
  );
}

/** The latest turns since the user last spoke, newest first. */
function lastTurns(history: Message[]): Turn[] {
  const turns: Turn[] = [];
  let results: string[] = [];
  for (let at = history.length - 1; turns.length < POLL_REPEATS * LONGEST_CYCLE; at--) {
    const message = history[at];
    if (!message || message.role === "user") break;
    if (message.role === "toolResult") results.push(contentText(message.content));
    if (message.role !== "assistant" || message.stopReason === "error") continue;
    const calls = message.content.filter((block) => block.type === "toolCall");
    if (calls.length === 0) break;
    turns.push({ calls, results, model: message.model });
    results = [];
  }
  return turns;
}

function allowedRepeats(cycle: Turn[], tools: string[]): number {
  const calls = cycle.flatMap((turn) => turn.calls).filter(({ name }) => tools.includes(name));
  const commands = calls.map(({ arguments: { command } }) => String(command ?? "")).join("\n");
  const names = calls.map(({ name }) => name);
  if (WAITS.test(commands) || names.some((name) => /wait|sleep/i.test(name)))
    return Number.POSITIVE_INFINITY;
  const polls = POLLS.test(commands) || names.some((name) => POLLING_TOOL.test(name));
  return polls ? POLL_REPEATS : REPEATS;
}

/** If the history ends in a loop, a test of whether a reply's calls go round it once more. */
export function findLoop(
  history: Message[],
  tools: string[],
): ((calls: ToolCall[]) => boolean) | undefined {
  const turns = lastTurns(history);
  const refused = ({ calls }: Turn): boolean => calls.every(({ name }) => !tools.includes(name));
  const same = (a: Turn, b: Turn | undefined): boolean =>
    b !== undefined &&
    (refused(a) || a.results.every((result, at) => result === b.results[at])) &&
    keyOf(a.calls, tools) === keyOf(b.calls, tools);
  for (let length = 1; length <= LONGEST_CYCLE; length++) {
    const cycle = turns.slice(0, length);
    // Members that take turns have each made the call only once or twice.
    const shared = turns.slice(0, REPEATS * length).some(({ model }) => model !== turns[0]?.model);
    const needed = Math.max(allowedRepeats(cycle, tools), shared ? SHARED_REPEATS : 0) * length;
    if (turns.length < needed) continue;
    if (!turns.slice(length, needed).every((turn, at) => same(turn, turns[at]))) continue;
    const next = keyOf(cycle.at(-1)?.calls ?? [], tools);
    return (calls) => keyOf(calls, tools) === next;
  }
  return undefined;
}
