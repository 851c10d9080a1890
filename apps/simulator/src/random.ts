import { hash } from "node:crypto";

/** Numbers in [0, 1), the same for the same seed. */
export function seededRandom(seed: number | string): () => number {
  let drawn = 0;
  return () => hash("sha1", `${seed}:${drawn++}`, "buffer").readUInt32BE() / 2 ** 32;
}
