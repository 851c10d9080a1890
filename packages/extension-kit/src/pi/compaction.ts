// Turns Pi's automatic compaction off for some models, in one session and in memory only.
// Cancelling it in `session_before_compact` works too, but Pi then says so after every turn.
import type { Api, Model } from "@mariozechner/pi-ai";
import { type ExtensionAPI, SettingsManager } from "@mariozechner/pi-coding-agent";

/** Pi gives an extension a copy of the settings. Their manager shows itself while it makes one. */
function managerOf(pi: Pick<ExtensionAPI, "getSettings">): SettingsManager | undefined {
  const { prototype } = SettingsManager;
  const { getSettings } = prototype;
  if (!getSettings || !pi.getSettings) return undefined;
  const managers: SettingsManager[] = [];
  prototype.getSettings = function (this: SettingsManager): ReturnType<typeof getSettings> {
    managers.push(this);
    return getSettings.call(this);
  };
  try {
    pi.getSettings();
  } finally {
    prototype.getSettings = getSettings;
  }
  return managers[0];
}

/** Call it once the session has started. On a Pi that is built otherwise, it does nothing. */
export function pauseAutoCompaction(
  pi: Pick<ExtensionAPI, "getSettings">,
  applies: (model: Model<Api>) => boolean,
): void {
  const manager = managerOf(pi);
  if (!manager) return;
  const settingsFor = manager.getCompactionSettings.bind(manager);
  manager.getCompactionSettings = (model): ReturnType<typeof settingsFor> => {
    const settings = settingsFor(model);
    return model && applies(model as Model<Api>) ? { ...settings, enabled: false } : settings;
  };
}
