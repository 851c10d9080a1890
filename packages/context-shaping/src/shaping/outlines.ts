// Says what is where in a read that cannot be sent whole. It is made from what the read returned.
import { outline, type SourceSymbol } from "@pi-thrift/extension-kit/outline";
import type { Count } from "../counting/counter.ts";
import { fileReadOf, type ToolAction } from "../history/actions.ts";

const HEADING = "\n[Outline, with line numbers]\n";
const symbolsByRead = new WeakMap<ToolAction, Promise<SourceSymbol[]>>();

/** With less detail as the room shrinks, but always of the whole read. Empty if nothing fits. */
export async function outlineOf(action: ToolAction, tokens: number, count: Count): Promise<string> {
  const read = fileReadOf(action);
  if (!read || !action.path) return "";
  // A request can do without an outline, so a parser that fails must not stop it.
  const parsed =
    symbolsByRead.get(action) ?? outline(action.path, read.lines.join("\n")).catch(() => []);
  symbolsByRead.set(action, parsed);
  const all = await parsed;
  function* versions(): Generator<[SourceSymbol[], "text" | "name"]> {
    yield [all, "text"];
    yield [all, "name"];
    const outer = all.filter(({ depth }) => depth <= 1);
    for (let step = 1; step < outer.length; step *= 2)
      yield [outer.filter((_symbol, at) => at % step === 0), "name"];
  }
  for (const [symbols, field] of all.length > 0 ? versions() : []) {
    const lines = symbols.map((each) => `${each.line + read.firstLine - 1}: ${each[field]}`);
    const text = HEADING + lines.join("\n");
    if (count(text, tokens) <= tokens) return text;
  }
  return "";
}
