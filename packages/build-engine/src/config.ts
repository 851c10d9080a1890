// Reads both settings files, each time they are needed, so that an edit needs no reload.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { UserError } from "@pi-thrift/core";
import { projectSettingsPath, userSettingsPath } from "@pi-thrift/extension-kit/host";
import { editSettings, readSettings } from "@pi-thrift/extension-kit/settings";
import { SETTINGS_FILE } from "./names.ts";
import { BuildSettings, ProjectBuildSettings } from "./settings.ts";

export interface Config extends BuildSettings {
  /** A stranger's commands, until the user has approved them. */
  projectGates: string[] | undefined;
  projectSetup: string[] | undefined;
}

export async function readConfig(ctx: ExtensionContext): Promise<Config> {
  const user = await readSettings(userSettingsPath(SETTINGS_FILE), BuildSettings);
  if (!user.ok) throw new UserError(user.message);
  const path = projectSettingsPath(ctx, SETTINGS_FILE);
  const project = path ? await readSettings(path, ProjectBuildSettings) : undefined;
  if (project && !project.ok) throw new UserError(project.message);
  // A project can turn the question off, but not back on for a user who has turned it off.
  const ask = user.value.ask && project?.value.ask !== false;
  const { gates, setup } = project?.value ?? {};
  return { ...user.value, ask, projectGates: gates, projectSetup: setup };
}

export async function stopAsking(): Promise<void> {
  const edits = [{ path: ["ask"], value: false }];
  await editSettings(userSettingsPath(SETTINGS_FILE), BuildSettings, () => edits);
}
