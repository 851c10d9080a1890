// Masks what is about to leave the machine, and restores what comes back.
import type { AssistantMessage, Message } from "@mariozechner/pi-ai";
import { findFormats } from "./find/formats.ts";
import { findInPlace } from "./find/in-place.ts";
import { mergeSpans, type Span } from "./find/span.ts";
import { keyPath } from "./key.ts";
import { PLACEHOLDER, PLACEHOLDER_LIKE } from "./placeholder.ts";
import { restoreInput } from "./restore.ts";
import { watchSources } from "./sources/watch.ts";
import { mapTexts } from "./texts.ts";
import { openVault } from "./vault.ts";

const MAX_CACHED_CHARS = 32 * 2 ** 20;

interface MaskerOptions {
  cwd: string;
  agentDir: string;
  /** Each kind is given once in a process, to whichever masker meets it first. */
  onMasked(kinds: string[]): void;
  /** Masking goes on. */
  onProblem?(message: string): void;
}

export interface Masker {
  maskText(text: string): Promise<string>;
  /** A copy. The secrets in `history` are noted too, and known from then on in what is cut from it. */
  maskMessages(messages: Message[], history?: Message[]): Promise<Message[]>;
  /** Restores the tool calls. One that cannot be restored is emptied, and fails with the reason. */
  restore(message: AssistantMessage): AssistantMessage;
}

interface Scan {
  spans: Span[];
  /** Text in a placeholder's form, which is never masked. */
  placeholders: string[];
  masked?: { text: string; knownValues: number };
}

/** The same length, so that spans still fit. Nothing takes stars for a secret, or for a cut. */
function withoutPlaceholders(text: string): string {
  return text.replace(PLACEHOLDER, (found) => "*".repeat(found.length));
}

export function createMasker({ cwd, agentDir, onMasked, onProblem }: MaskerOptions): Masker {
  const vault = openVault(agentDir);
  const newSecrets = watchSources(cwd, agentDir, keyPath(agentDir));
  // By content, because Pi hands each request a deep copy.
  let scans = new Map<string, Scan>();
  let cachedChars = 0;

  /** Every text is learned from before any is masked: a later one may give an earlier one away. */
  async function scan(texts: string[]): Promise<Map<string, Scan>> {
    if (cachedChars > MAX_CACHED_CHARS) [scans, cachedChars] = [new Map(), 0];
    const cache = scans;
    const fresh = [...new Set(texts.filter((text) => !cache.has(text)))];
    newSecrets(fresh).forEach(vault.learn);
    for (const [value, kind] of await findFormats(fresh)) vault.learn({ value, kind });
    for (const text of fresh) {
      const open = withoutPlaceholders(text);
      const spans = findInPlace(open).filter(
        ({ start, end }) => open.slice(start, end) === text.slice(start, end),
      );
      for (const { start, end, kind } of spans)
        vault.learn({ value: text.slice(start, end), kind });
      cache.set(text, { spans, placeholders: text.match(PLACEHOLDER_LIKE) ?? [] });
      cachedChars += text.length;
    }
    return cache;
  }

  function mask(text: string, found: Scan | undefined, kinds: Set<string>): string {
    if (!found) throw new Error("A text changed while it was being masked.");
    const knownValues = vault.known.size();
    if (found.masked?.knownValues === knownValues) return found.masked.text;
    const open = found.placeholders.length > 0 ? withoutPlaceholders(text) : text;
    let masked = "";
    let from = 0;
    for (const { start, end, kind } of mergeSpans([...vault.known.find(open), ...found.spans])) {
      masked += text.slice(from, start) + vault.placeholderFor(text.slice(start, end));
      from = end;
      kinds.add(kind);
    }
    found.masked = { text: masked + text.slice(from), knownValues };
    return found.masked.text;
  }

  function tell(kinds: Set<string>): void {
    const isNews = (word: string): boolean => vault.told.size < vault.told.add(word).size;
    const news = [...kinds].filter(isNews);
    if (news.length > 0) onMasked(news);
    const problem = vault.keyProblem();
    if (problem && onProblem && isNews(problem)) onProblem(problem);
  }

  async function scanMessages(messages: Message[]): Promise<Map<string, Scan>> {
    const texts: string[] = [];
    const given: string[] = [];
    for (const message of messages) {
      // An error may quote the model's own mistake back to it.
      const isGiven = message.role !== "assistant" && !("isError" in message && message.isError);
      mapTexts(message, (text) => {
        texts.push(text);
        if (isGiven) given.push(text);
        return text;
      });
    }
    const cache = await scan(texts);
    for (const found of given.flatMap((text) => cache.get(text)?.placeholders ?? [])) {
      const [id] = /[\da-f]{16}/.exec(found) ?? [];
      // One of ours that clipping has cut short is not a file's text.
      if (id ? !vault.isOurs(id) : !/^\[.*:[\da-f]*$/.test(found)) vault.literals.add(found);
    }
    return cache;
  }

  return {
    async maskText(text) {
      const kinds = new Set<string>();
      const masked = mask(text, (await scan([text])).get(text), kinds);
      tell(kinds);
      return masked;
    },
    async maskMessages(messages, history = []) {
      const cache = await scanMessages([...history, ...messages]);
      const kinds = new Set<string>();
      const masked = messages.map((message) =>
        mapTexts(message, (text) => mask(text, cache.get(text), kinds)),
      );
      tell(kinds);
      return masked;
    },
    restore(message) {
      const content = message.content.map((block) => {
        if (block.type !== "toolCall") return block;
        const restored = restoreInput(vault, cwd, block.name, block.arguments);
        return restored.ok
          ? { ...block, arguments: restored.input }
          : { ...block, arguments: {}, argumentsError: restored.reason };
      });
      return { ...message, content };
    },
  };
}
