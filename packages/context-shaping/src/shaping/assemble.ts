// Puts the pieces of a cut in order: what changes least comes first.
import type { Turn } from "../history/history.ts";
import type { Part } from "../history/part.ts";
import type { Anchors } from "./anchors.ts";
import type { Layered } from "./layers.ts";

/** Begins with whatever the last request began with, so that even a cut shares a prefix with it. */
function inCachedOrder(parts: Part[], before: Part[]): Part[] {
  const rest = [...parts];
  const same: Part[] = [];
  for (const old of before) {
    const at = rest.findIndex(
      (part) => part === old || (part.kind === "summary" && part.text === old.text),
    );
    // The user's messages must stay in the order that they were said.
    if (at < 0 || (at > 0 && old.kind === "user" && rest[0]?.kind === "user")) break;
    same.push(...rest.splice(at, 1));
  }
  return [...same, ...rest];
}

/** `head` is the user's earlier words, the summaries and the excerpt blocks; `rest` is the log and the turns. */
export function assemble(
  anchors: Anchors,
  kept: ReadonlySet<Turn>,
  old: Layered,
  lastHead: Part[],
): { head: Part[]; rest: Part[] } {
  const { compacted, folded } = anchors;
  const { turnsFrom } = old.view;
  const firstReply = old.parts.findIndex((part) => part.kind === "replies");
  // With nothing dropped, the excerpt blocks go after the opening messages.
  const opening = turnsFrom > 0 ? 0 : firstReply < 0 ? old.parts.length : firstReply;
  const earlier = [...kept]
    .filter((turn) => turn.index < turnsFrom)
    .sort((a, b) => a.index - b.index);
  const said = [...earlier.map((turn) => turn.lead), ...old.parts.slice(0, opening)];
  const blocks = old.blocks.map((block) => block.part);
  const head = [...compacted, ...said.slice(compacted.length), ...folded, ...blocks];
  return { head: inCachedOrder(head, lastHead), rest: [...old.log, ...old.parts.slice(opening)] };
}
