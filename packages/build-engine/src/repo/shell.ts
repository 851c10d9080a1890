// The shell that the user has given Pi.
import { getShellConfig, type SettingsManager } from "@mariozechner/pi-coding-agent";
import type { Shell } from "./gates.ts";

export function shellOf(
  settings: Pick<SettingsManager, "getShellPath" | "getShellCommandPrefix">,
): Shell {
  return {
    path: getShellConfig(settings.getShellPath()).shell,
    prefix: settings.getShellCommandPrefix(),
  };
}
