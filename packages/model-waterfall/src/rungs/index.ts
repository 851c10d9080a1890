import type { RungId } from "../plans.ts";
import { anthropic } from "./anthropic.ts";
import { githubCopilot } from "./github-copilot.ts";
import { google } from "./google.ts";
import { kimiCoding } from "./kimi-coding.ts";
import { museCode } from "./muse-code.ts";
import { openai } from "./openai.ts";
import { opencodeGo } from "./opencode-go.ts";
import type { Rung } from "./rung.ts";
import { zai } from "./zai.ts";

/** A rung with nothing to read is available until it refuses. */
const unread: Rung = {};

export const RUNGS: Record<RungId, Rung> = {
  anthropic,
  openai,
  google,
  "github-copilot": githubCopilot,
  "kimi-coding": kimiCoding,
  "opencode-go": opencodeGo,
  "muse-code": museCode,
  // Google sends half a minute when it has no reset to give.
  "google-ai-ultra": { shortestResetMs: 300_000 },
  meta: unread,
  xai: unread,
  zai,
  "free-pool": unread,
};
