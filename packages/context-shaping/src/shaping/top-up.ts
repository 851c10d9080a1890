// An edit says where the work has moved to. If the text around it was cut, it is added to the
// edit's result. That only appends, so the cached prefix stands.
import type { Count } from "../counting/counter.ts";
import { partsOf, type TurnHistory } from "../history/history.ts";
import { withText } from "../history/part.ts";
import type { Cut } from "./cut.ts";
import { excerptsOf } from "./excerpts.ts";
import { chooseExcerpts, showExcerpts } from "./working-files.ts";

const SHARE = 0.2;
const MAX_TOKENS = 2500;

/** The cut, extended through the newest turn if that gains something to show. */
export function topUp(history: TurnHistory, cut: Cut, limitTokens: number, count: Count): Cut {
  const newest = history.turns.at(-1);
  const edits = newest?.actions.filter(({ call, failed }) => call.name === "edit" && !failed) ?? [];
  const result = edits.at(-1)?.result;
  if (!result || result.images > 0 || cut.last === newest) return cut;
  const excerpts = excerptsOf(history, (path) => edits.some((edit) => edit.path === path));
  const tokens = Math.min(MAX_TOKENS, limitTokens * SHARE);
  const { text, lines } = showExcerpts(chooseExcerpts(excerpts, tokens, count), cut.view, count);
  if (lines.length === 0) return cut;
  const added = partsOf(history.turns.slice((cut.last?.index ?? -1) + 1)).map((part) =>
    part === result ? withText(part, `${part.text}\n\n${text}`) : part,
  );
  const view = { ...cut.view, shown: new Set([...cut.view.shown, ...lines]) };
  return { ...cut, last: newest, parts: [...cut.parts, ...added], view };
}
