// How Pi treats models.

/** What Pi keeps clear of a window when it works out `max_tokens`, besides its estimate. */
export const PI_SAFETY_TOKENS = 4096;
/** Pi's estimate. */
export const PI_CHARS_PER_TOKEN = 3.5;
/** By default Pi compacts when less than this is left of the window. */
export const PI_COMPACTION_RESERVE_TOKENS = 16_384;

/** A virtual model has no service of its own: it routes each request to another. */
export function isVirtual({ api }: { api: string }): boolean {
  return api === "pi-virtual";
}
