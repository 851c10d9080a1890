// A clone's git settings: a copy of the user's, with no way to push.
import { writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { git, type Repo, type Where } from "../repo/git.ts";
import { isInside } from "./relocate.ts";

export interface Clone extends Where {
  relocate(text: string): string;
}

/** These describe the user's own working tree, or would have git work in the background. */
const NOT_COPIED =
  /^(?:core\.(?:worktree|bare|repositoryformatversion|sparsecheckout\w*|fsmonitor|splitindex)$|index\.sparse$|extensions\.|include(?:if)?\.|branch\.|submodule\.|maintenance\.|remote\..*\.(?:pushurl|mirror)$)/;
const NO_PUSH = "a-build-cannot-push://";

type Setting = [key: string, value: string];
type Settings = Record<"global" | "local", Setting[]> & { format: string };

/** Read once for each run of a build. */
const settingsByRepo = new WeakMap<Repo, Promise<Settings>>();

function configText(settings: Setting[]): string {
  const quoted = (text: string): string =>
    `"${text.replace(/["\\]/g, "\\$&").replace(/\n/g, "\\n")}"`;
  return settings
    .map(([key, value]) => {
      const [, section, subsection, name] = /^([^.]+)\.(?:(.*)\.)?([^.]+)$/s.exec(key) ?? [];
      return `[${section}${subsection === undefined ? "" : ` ${quoted(subsection)}`}]\n\t${name} = ${quoted(value)}\n`;
    })
    .join("");
}

/** As they are in the user's folder: an `includeIf` for that folder would not hold in the clone. */
async function readSettings(source: Repo): Promise<Settings> {
  const listed = await git(source, ["config", "--list", "--show-scope", "-z"]);
  const settings: Settings = { global: [], local: [], format: "sha1" };
  for (const [, scope, key = "", value = "true"] of listed.matchAll(
    /([^\0]+)\0([^\0\n]+)(?:\n([^\0]*))?\0/g,
  )) {
    if (key === "extensions.objectformat") settings.format = value;
    if (NOT_COPIED.test(key) || scope === "system" || scope === "command") continue;
    settings[scope === "global" ? "global" : "local"].push([key, value]);
  }
  return settings;
}

function settingsOf(source: Repo): Promise<Settings> {
  const settings = settingsByRepo.get(source) ?? readSettings(source);
  settingsByRepo.set(source, settings);
  return settings;
}

export async function hooksPathOf(source: Repo): Promise<string | undefined> {
  const { global, local } = await settingsOf(source);
  return [...global, ...local].findLast(([key]) => key === "core.hookspath")?.[1];
}

/** The clone's stand-in for ~/.gitconfig, so that `git config --global` there changes nothing else. */
export function globalConfigOf(root: string): string {
  return join(dirname(root), ".gitconfig");
}

export async function writeConfig(source: Repo, clone: Clone, gitDir: string): Promise<void> {
  const { global, local, format } = await settingsOf(source);
  const all = [...global, ...local];
  const last = (name: string): string | undefined => all.findLast(([key]) => key === name)?.[1];
  const remotes = all.filter(([key]) => /^remote\..*\.url$/.test(key));
  const hooks = await hooksPathOf(source);
  const hooksFolder = hooks && !hooks.startsWith("~") ? resolve(source.root, hooks) : undefined;
  const own: Setting[] = [
    ["core.repositoryformatversion", format === "sha1" ? "0" : "1"],
    ...(format === "sha1" ? [] : [["extensions.objectformat", format] satisfies Setting]),
    ...local.map(([key, value]): Setting => [key, clone.relocate(value)]),
    ...(hooksFolder
      ? [
          [
            "core.hookspath",
            isInside(hooksFolder, source.root) ? clone.relocate(hooksFolder) : hooksFolder,
          ] satisfies Setting,
        ]
      : []),
    // Any address at all begins with "". A remote also needs its own, in case the user's rules match more of it.
    [`url.${NO_PUSH}.pushInsteadOf`, ""],
    ...remotes.map(([key]): Setting => [key.replace(/url$/, "pushurl"), NO_PUSH]),
    ["lfs.storage", resolve(source.commonDir, last("lfs.storage") ?? "lfs")],
    ["gc.auto", "0"],
    ["maintenance.auto", "false"],
  ];
  // `git config`, as husky runs it on an install, will not change a setting that is there twice.
  const once = own.filter(
    ([key], at) =>
      !/^(?:core|gc|lfs)\./.test(key) || at === own.findLastIndex(([other]) => other === key),
  );
  await writeFile(join(gitDir, "config"), configText(once));
  if (clone.env.GIT_CONFIG_GLOBAL === globalConfigOf(clone.root))
    await writeFile(globalConfigOf(clone.root), configText(global));
}
