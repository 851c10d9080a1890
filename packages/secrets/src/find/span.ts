export interface Secret {
  value: string;
  /** For the user: "password", "GitHub token". */
  kind: string;
}

/** Where a secret is in a text. */
export interface Span extends Pick<Secret, "kind"> {
  start: number;
  end: number;
}

/** In order, with those that overlap made one. */
export function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}
