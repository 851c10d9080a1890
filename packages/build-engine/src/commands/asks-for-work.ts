// Tells a message that may be worth a build from a question or a greeting.

const PLEASANTRY =
  /^(?:(?:hi|hello|hey|heya|hiya|howdy|yo|hola|hallo|bonjour|greetings|there|pi|again|all|everyone|good (?:morning|afternoon|evening|day)|morning|thanks(?: a lot| so much)?|thank you(?: so much| very much)?|nice to meet you|ok|okay|so|please|just|quick question)\b[\s\p{P}]*)+/iu;
/** A request, in a question's form. */
const POLITE =
  /^(can|could|would|will) you (please )?(add|build|change|convert|create|fix|implement|make|migrate|move|port|refactor|remove|rename|replace|rewrite|update|write)\b/i;
const QUESTION =
  /^(what|whats|why|how|who|which|is|are|am|was|were|does|did|has|can|could|would|should|will|(when|where)('s| is| are| was| does| do| did| can| should)|(do|have) (you|we|i)|explain|describe|summari[sz]e|(tell|show|walk|help) me|i wonder|any idea)\b/i;
const MIN_LENGTH = 8;

function isStatement(sentence: string): boolean {
  const words = sentence.trim().replace(PLEASANTRY, "");
  if (POLITE.test(words)) return true;
  return words.length >= MIN_LENGTH && !/^[\w.!]+$/.test(words) && !isQuestion(words);
}

function isQuestion(sentence: string): boolean {
  const words = sentence.trim().replace(PLEASANTRY, "");
  return !POLITE.test(words) && (/[?？؟]\W*$/.test(words) || QUESTION.test(words));
}

/** Pasted code is passed over. A message that starts or ends with a question is one. */
export function asksForWork(text: string): boolean {
  const sentences = text
    .replace(/```[\s\S]*?```/g, "")
    .split(/\n|(?<=[.!?])\s+/)
    .filter((sentence) => sentence.trim().replace(PLEASANTRY, "") !== "");
  return (
    sentences.some(isStatement) &&
    ![sentences[0], sentences.at(-1)].some((it) => isQuestion(it ?? ""))
  );
}
