// Puts a brief together within a size.
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { clip } from "../clip.ts";
import { section } from "../engine/describe.ts";

/** However large the budget, background stays small: it is sent again with every request. */
export const MAX_BACKGROUND_TOKENS = 1_000;

type Wanted = [heading: string, body: string | ((tokens: number) => string), most?: number];

/** Gives the room to sections in order, so that the last is the first to be cut. */
export function share(tokens: number, wanted: Wanted[]): string[] {
  let room = tokens;
  return wanted.map(([heading, body, most = room]) => {
    const size = Math.min(room - cautiousTokens(heading) - 3, most);
    const text = section(heading, clip(typeof body === "string" ? body : body(size), size));
    room -= text ? cautiousTokens(text) + 1 : 0;
    return text;
  });
}

export function join(parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
