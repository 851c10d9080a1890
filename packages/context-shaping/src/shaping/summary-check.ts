// Whether a reply that was asked to be a summary is one. Weak models also answer the transcript,
// refuse, call a tool or repeat themselves, and what they wrote would replace a good summary.
const MIN_WORDS = 12;
/** Shorter than this, a reply must show that it is about the material. */
const SHORT_WORDS = 60;
const NOT_A_SUMMARY =
  /^\W*(sorry|I['’]m sorry|I (cannot|can['’]t|am unable|don['’]t (see|have))|as an AI)|^\s*(<(tool_call|function|\|)|\[TOOL_CALLS\]|\{\s*"(name|tool))/i;

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

function wordsOf(text: string): string[] {
  const segments = [...segmenter.segment(text.toLowerCase())];
  return segments.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}

/** `material` is the transcript that was sent, and `earlier` the summary to be merged in. */
export function faultOf(summary: string, material: string, earlier = ""): string | undefined {
  const words = wordsOf(summary);
  const distinct = new Set(words);
  const source = wordsOf(material);
  const before = wordsOf(earlier);
  const shared = distinct.intersection(new Set([...source, ...before]));
  const isTelling = (word: string): boolean => word.length > 3 || /[^a-z]/.test(word);
  if (NOT_A_SUMMARY.test(summary)) return "its reply was a refusal or a tool call";
  if (words.length < Math.min(MIN_WORDS, source.length / 20)) return "its reply was too short";
  if (words.length < Math.min(SHORT_WORDS, before.length / 2))
    return "its reply left out the earlier summary";
  if (words.length >= SHORT_WORDS)
    return distinct.size < MIN_WORDS ? "its reply only repeated itself" : undefined;
  return [...shared].some(isTelling) ? undefined : "its reply was not about the conversation";
}
