// Loads for a child session what the user's session has: extensions, skills and instructions.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  createCodemodeExtension,
  createMcpExtension,
  createToolSearchExtension,
  DefaultPackageManager,
  DefaultResourceLoader,
  type EventBus,
  type ExtensionAPI,
  type ExtensionFactory,
  getAgentDir,
  type InlineExtension,
  type ResourceLoader,
  SettingsManager,
} from "@mariozechner/pi-coding-agent";
import { piFlags } from "../pi/process.ts";

export interface ChildResources {
  pi: ExtensionAPI;
  /** The user's folder, where everything is looked for. */
  from: string;
  cwd: string;
  settingsManager: SettingsManager;
  eventBus: EventBus;
  extension: ExtensionFactory;
  /** The path by which the model is to know a file of instructions. */
  shownPath(path: string): string;
}

type Paths = Record<"extensions" | "skills", string[]>;

/** Pi's command line adds these itself. Its fourth, llama.cpp, only registers a provider. */
function builtIns(): (InlineExtension & { name: string })[] {
  return Object.entries({
    codemode: createCodemodeExtension(),
    "tool-search": createToolSearchExtension(),
    mcp: createMcpExtension(),
  }).map(([name, factory]) => ({ name, factory, replaceable: true, builtin: true }));
}

/** A path on the command line is relative to where Pi was started. */
function placed(sources: string[] = []): string[] {
  return sources.map((source) => (existsSync(source) ? resolve(source) : source));
}

async function findPaths({ from, settingsManager }: ChildResources): Promise<Paths> {
  const flags = piFlags();
  const builtinExtensions = builtIns().map(({ name }) => name);
  const packages = new DefaultPackageManager({
    cwd: from,
    agentDir: getAgentDir(),
    settingsManager,
    builtinExtensions,
    commandOutput: "capture",
  });
  const given = await packages.resolveExtensionSources(placed(flags.extensions), {
    temporary: true,
  });
  const installed = flags.noExtensions ? [] : (await packages.resolve()).extensions;
  const enabled = (all: typeof installed): string[] =>
    all.filter((it) => it.enabled).map((it) => it.path);
  const left = ["builtin:llama.cpp", flags.noMcp && "builtin:mcp"];
  return {
    extensions: enabled([...given.extensions, ...installed]).filter((it) => !left.includes(it)),
    skills: [...enabled(given.skills), ...placed(flags.skills)],
  };
}

/** Looking may fetch a package, and Pi itself looks again only on /reload, which makes a new `pi`. */
const found = new WeakMap<ExtensionAPI, Promise<Paths>>();

export async function loadChildResources(options: ChildResources): Promise<ResourceLoader> {
  const { pi, from, cwd, settingsManager, eventBus, extension, shownPath } = options;
  const flags = piFlags();
  if (!found.has(pi)) found.set(pi, findPaths(options));
  const paths = await found.get(pi);
  const common = {
    agentDir: getAgentDir(),
    packageCommandOutput: "capture" as const,
    noExtensions: true,
    noPromptTemplates: true,
    noThemes: true,
  };
  // A loader's folder is where its extensions run `pi.exec`. And within one folder Pi reuses their
  // modules, whose state the child would then share with the user's session. So there are two.
  const code = new DefaultResourceLoader({
    ...common,
    cwd,
    eventBus,
    settingsManager: SettingsManager.inMemory({}, { projectTrusted: false }),
    additionalExtensionPaths: paths?.extensions,
    extensionFactories: [...builtIns(), extension],
    noSkills: true,
    noContextFiles: true,
  });
  await code.reload();
  const loaded = code.getExtensions();
  for (const [name, value] of flags.unknownFlags) {
    const type = loaded.extensions.find((it) => it.flags.has(name))?.flags.get(name)?.type;
    if (type) loaded.runtime.flagValues.set(name, type === "boolean" || value);
  }
  const all = new DefaultResourceLoader({
    ...common,
    cwd: from,
    settingsManager,
    additionalSkillPaths: paths?.skills,
    noSkills: flags.noSkills,
    noContextFiles: flags.noContextFiles,
    systemPrompt: flags.systemPrompt,
    appendSystemPrompt: flags.appendSystemPrompt,
    extensionsOverride: () => loaded,
    agentsFilesOverride: ({ agentsFiles }) => ({
      agentsFiles: agentsFiles.map((file) => ({ ...file, path: shownPath(file.path) })),
    }),
  });
  await all.reload();
  return all;
}
