// Whether a call that a model wrote is one that it means to make. In doubt, it is not.
import { contentText, type Message } from "@mariozechner/pi-ai";

const LEAD_CHARS = 400;
/** These outweigh any sign of intent. */
const SHOWING =
  /\b(?:for (?:example|instance|reference)|e\.g|(?:an?|one|another|this) (?:\w+ ){0,2}(?:example|sample)\b(?! \w*(?:file|test|script))|example(?: call)?:|looks? like|like (?:this|so)|would(?! like to)|could|might|show(?:ing)? (?:you|it|this|what)|past(?:e|ing)|reproduc\w+ (?:it|this|.*below)|(?:repeat|copy)\w* (?:it|this) (?:here|below|back)|illustrat\w+|demonstrat\w+|hypothetical\w*|verbatim|quot(?:e|ing)\b|if you|you (?:can|may|should))|[?？]$|例如|示例|比如/i;
const DECLINING =
  /(?:\b(?:not|never|without|avoid|instead of)|n't) (?:\w+ ){0,2}(?:(?:run(?:ning)?|execut\w+|call(?:ing)?|send(?:ing)?|do(?:ing)?|follow(?:ing)?) (?:this|that|it|these|them|the following|anything)\b|(?:be )?(?:run|executed)\W*$)|\b(?:should|will|wo|must)(?:n't| not)\W*$|\b(?:for (?:example|illustration|reference)|just an example|prompt injection)\b/i;
const INTENT =
  /\b(?:let me|let's|let us|i'll|i will|i(?:'m| am) \w+ing|(?:i|we) (?:\w+ )?(?:need|should|must|have to|want|can)|we'll|we will|need to|time to)\b|^\W*(?:(?:now|first|next|then|sure|ok|okay)\b(?!.*\b(?:is|was|has|reads|says|contains|holds|wrote)\b)|(?!(?:follow|accord|noth|someth|warn)ing)\w+ing\b)|让我|我来|我将|我先|现在|首先|接下来/i;
const DESCRIBING =
  /\b(?:examples?|samples?|syntax|format|markup|template|contain(?:s|ed)?|payload|i found|(?:this|that) call|output$|contents?|holds?|says?|said|reads|wrote|writes|written|emits?|emitted|sent|pasted|recorded|transcript|fixture|following|as follows|below)\b|(?:[:：]\W{0,2}|\b(?:is|was|are|as|has|with|of))$/i;
const ASKED_TO_SHOW =
  /\b(?:what|how)\b[^.?!\n]{0,80}\b(?:tool|function)[ _-]?calls?\b[^.?!\n]{0,60}\b(?:looks?|written|formatted)\b|\b(?:show|give|print)\b[^.?!\n]{0,60}\b(?:(?:tool|function)[ _-]?call|call syntax)|\b(?:do not|don't|without) (?:actually )?(?:run|execut|call|us)\w* (?:it|anything|(?:any |a |the )?tools?)\b/i;

/** Whether the words just before a call present it, rather than lead up to making it. */
export function isDiscussed(before: string): boolean {
  const lead = before.slice(-LEAD_CHARS).replaceAll("’", "'").trim();
  const sentences = lead.split(/(?<=[.!?。])(?<!e\.g\.)\s+|\n+/).filter(Boolean);
  const last = sentences.at(-1) ?? "";
  // "Let me see what the file looks like" is about the file.
  const shows = SHOWING.test(
    last.replace(/\b(?:see|check|find out) (?:what|how|why|if|whether)\b.*/i, ""),
  );
  if (shows || DECLINING.test(last)) return true;
  if (INTENT.test(last)) return false;
  return DESCRIBING.test(last) || sentences.slice(-3).some((each) => DECLINING.test(each));
}

export function wasAskedToShow(history: Message[]): boolean {
  const last = history.findLast(({ role }) => role !== "system");
  return last?.role === "user" && ASKED_TO_SHOW.test(contentText(last.content));
}

/** A copy survives new spacing, escaping, quotation marks and line numbers. */
function lettersOf(text: string): string {
  return text.replace(/\\[nrt]/g, "").replace(/\P{L}+/gu, "");
}

/** Whether any of these calls stands in a file, a tool's output, or the user's or system's words. */
export function isCopied(sources: string[], history: Message[]): boolean {
  const calls = [...new Set(sources)].map(lettersOf);
  return history.some((message) => {
    if (message.role === "assistant") return false;
    const letters = lettersOf(contentText(message.content));
    return calls.some((call) => letters.includes(call));
  });
}
