import type { RungId } from "../settings.ts";
import { anthropic } from "./anthropic.ts";
import { freePool } from "./free-pool.ts";
import { githubCopilot } from "./github-copilot.ts";
import { google } from "./google.ts";
import { museCode } from "./muse-code.ts";
import { openai } from "./openai.ts";
import type { Rung } from "./rung.ts";

export const RUNGS: Record<RungId, Rung> = {
  anthropic,
  openai,
  google,
  "muse-code": museCode,
  "github-copilot": githubCopilot,
  "free-pool": freePool,
};
