// Gives a builder's commands the checkout's environment in place of Pi's.
import { delimiter } from "node:path";
import {
  type BashSpawnHook,
  createBashToolDefinition,
  createPowerShellToolDefinition,
  type SettingsManager,
  type ToolDefinition,
} from "@mariozechner/pi-coding-agent";
import type { SessionOptions } from "./types.ts";

export const SHELL_TOOLS = ["bash", "powershell"];

/** What differs from Pi's own environment. Undefined takes a variable away. */
function changesOf({ env, config }: SessionOptions): [string, string | undefined][] {
  const { tokenEnv } = config.notify;
  const wanted = { ...env, ...(tokenEnv && { [tokenEnv]: undefined }) };
  return Object.keys({ ...process.env, ...wanted })
    .filter((name) => wanted[name] !== process.env[name])
    .map((name) => [name, wanted[name]]);
}

export function shellTools(options: SessionOptions, settings: SettingsManager): ToolDefinition[] {
  const spawnHook: BashSpawnHook = (spawn) => {
    const env = { ...spawn.env };
    for (const [name, value] of changesOf(options)) {
      // Pi puts the folder of its own rg and fd in front of the PATH.
      const added = /^path$/i.test(name) && env[name]?.replace(process.env[name] ?? "", "");
      env[name] = added && value && added.endsWith(delimiter) ? added + value : value;
    }
    return { ...spawn, env };
  };
  const bash = createBashToolDefinition(options.cwd, {
    spawnHook,
    shellPath: settings.getShellPath(),
    commandPrefix: settings.getShellCommandPrefix(),
  });
  return [bash, createPowerShellToolDefinition(options.cwd, { spawnHook })] as ToolDefinition[];
}

/** For a shell tool that an extension supplies, which may well start in the user's folder. */
export function preludeFor(tool: string, options: SessionOptions): string {
  const isBash = tool === "bash";
  const quote = (text: string): string => `'${text.replaceAll("'", isBash ? "'\\''" : "''")}'`;
  const lines = changesOf(options)
    .filter(([name]) => /^\w+$/.test(name))
    .map(([name, value]) => {
      if (!isBash) return `$env:${name} = ${value === undefined ? "$null" : quote(value)}`;
      return value === undefined ? `unset ${name}` : `export ${name}=${quote(value)}`;
    });
  const enter = `cd ${quote(options.cwd)} ${isBash ? "|| exit" : "-ErrorAction Stop"}`;
  return `${[enter, ...lines].join("\n")}\n`;
}
