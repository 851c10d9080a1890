// Finds the tool that a name stands for. A misspelling is never guessed at.
import { meanings, TOOL_ALIASES } from "./aliases.ts";

const MAX_NAME_CHARS = 256;
const NAMESPACE = /^(?:(?:functions?|tools?|default_api|repo_browser|assistant)[.:/_])+/i;

/** From the name as it came to the least that is left of it. */
function readingsOf(name: string): string[] {
  const word = /[\w.:/-]+/.exec(name.replace(/^.*\bto=|^(?:\s*(?:<[^<>]*>|\[[A-Z_]+\]))+/, ""));
  // More words than the name may be its arguments.
  const alone = word && !/^\s*[\w({]+\w/.test(word.input.slice(word.index + word[0].length));
  if (!alone) return [name];
  const bare = word[0].replace(NAMESPACE, "");
  const unnumbered = bare.replace(/[:_.-]\d+$/, "");
  const unsuffixed = unnumbered.replace(/[._-]?(?:commentary|analysis|json|tool)$/i, "");
  // A gateway that sends the name in every chunk makes some clients join them.
  return [word[0], bare, unnumbered, unsuffixed, bare.replace(/^(\w{2,})\1+$/, "$1")];
}

export function toolNamed(name: string, tools: string[]): string | undefined {
  if (tools.includes(name)) return name;
  for (const reading of readingsOf(name.slice(0, MAX_NAME_CHARS))) {
    if (tools.includes(reading)) return reading;
    const found = meanings(reading, tools, TOOL_ALIASES);
    if (found.length > 0) return found.length === 1 ? found[0] : undefined;
  }
  return undefined;
}
