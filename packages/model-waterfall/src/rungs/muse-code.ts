// A Muse subscription, read from Meta's CLI. Pi's own "meta" login is of no use here: it reports
// usage only by issuing a key.
import { homedir } from "node:os";
import { join } from "node:path";
import { UserError } from "@pi-thrift/core";
import { readBytes } from "@pi-thrift/extension-kit/files";
import * as v from "valibot";
import { CLI_TIMEOUT_SECONDS, runCli } from "../usage/cli.ts";
import { Disabled } from "../usage/errors.ts";
import { figuresOf, moment, parseAnswer, type Usage, used } from "../usage/usage.ts";
import { bindAll, type Rung } from "./rung.ts";

const Report = v.object({
  schemaVersion: v.literal(1),
  reason: v.nullish(v.string()),
  allowance: v.nullable(v.looseObject({ asOfMs: moment.epochMs })),
});

const figures = figuresOf(["usedPercent", used.percent], ["resetsAtMs", moment.epochMs]);

function parse(text: string): Usage {
  const { allowance, reason } = parseAnswer(Report, text);
  if (reason === "api_key") throw new Disabled("muse uses a billed API key, not a subscription");
  if (allowance) {
    const windows = [
      { label: "session", ...figures(allowance.window) },
      { label: "weekly", ...figures(allowance.weekly) },
    ];
    return { windows, asOfMs: allowance.asOfMs };
  }
  if (reason !== "server_sent_no_usage") throw new UserError("muse reports no allowance");
  return { windows: [{ label: "session", usedPercent: 0, resetAtMs: null }] };
}

export const museCode: Rung = {
  quota(_model, _settings, { env }) {
    if (env.META_API_KEY) throw new Disabled("META_API_KEY is set, and muse may bill that key");
    const login = join(env.HOME ?? homedir(), ".config", "muse", "auth.json");
    const quiet = { ...env, MUSE_NO_AUTO_UPDATE: "1" };
    return {
      source: {
        timeoutSeconds: CLI_TIMEOUT_SECONDS,
        account: () => readBytes(login, 2 ** 20)?.toString(),
        read: async (signal) => parse(await runCli(["muse", "usage", "--json"], quiet, signal)),
      },
      bind: bindAll,
    };
  },
};
