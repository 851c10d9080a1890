// Keeps up with the places where this machine's secrets are, at the cost of a few stats a request.
import { type Dirent, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { readBytes } from "@pi-thrift/extension-kit/files";
import type { Secret } from "../find/span.ts";
import { secretsInEnvFile, secretsInPiFile, secretsInText, secretsInVariable } from "./read.ts";

const ENV_FILE = /^\.env(?:rc$|$|[._-])|\.env$|^\.dev\.vars$/;
const EXAMPLE = /example|sample|template|\.dist$/i;
const MENTION = /(?<![\w./-])[\w./-]{1,200}\/\.env/g;
const NOT_THE_PROJECT = /^(?:\.git|\.cache|node_modules|\.?venv|vendor|target|__pycache__)$/;
const HOME_FILES = [".npmrc", ".netrc", ".gitconfig", ".git-credentials", ".aws/credentials"];
const MAX_FILE_BYTES = 2 ** 20;
const MAX_FOLDERS = 2_000;
/** So many of the topmost folders are checked every time, and as many of the others in turn. */
const FOLDERS_A_TURN = 16;

export function isEnvFile(name: string): boolean {
  return ENV_FILE.test(name) && !EXAMPLE.test(name);
}

interface Folder {
  path: string;
  descend: boolean;
}

/** Gives the secrets that have appeared since the last call. `texts` may name more .env files. */
type NewSecrets = (texts: string[]) => Secret[];

export function watchSources(cwd: string, agentDir: string, keyFile: string): NewSecrets {
  const stamps = new Map<string, string>();
  const variables = new Map<string, string | undefined>();
  const folders: Folder[] = [{ path: cwd, descend: true }];
  for (let path = cwd; path !== dirname(path); path = dirname(path)) {
    folders.push({ path: dirname(path), descend: false });
  }
  const listed = new Set(folders.map(({ path }) => path));
  const files = new Map<string, (text: string) => Secret[]>([
    [join(agentDir, "auth.json"), secretsInPiFile],
    [join(agentDir, "models.json"), secretsInPiFile],
    [keyFile, secretsInText],
    [join(cwd, ".git", "config"), secretsInText],
    [join(cwd, ".npmrc"), secretsInText],
    ...HOME_FILES.map((file) => [join(homedir(), file), secretsInText] as const),
  ]);
  let turn = 0;

  /** What cannot be read here cannot be read by the agent's tools either. */
  function ifChanged<Result>(path: string, read: () => Result[]): Result[] {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      const stamp = `${stats?.ctimeMs} ${stats?.size}`;
      if (!stats || stamps.get(path) === stamp) return [];
      stamps.set(path, stamp);
      return read();
    } catch {
      return [];
    }
  }

  function list({ path, descend }: Folder): void {
    for (const entry of ifChanged<Dirent>(path, () => readdirSync(path, { withFileTypes: true }))) {
      const { name } = entry;
      if (!entry.isDirectory()) {
        if (isEnvFile(name)) files.set(join(path, name), secretsInEnvFile);
      } else if (descend && !NOT_THE_PROJECT.test(name) && folders.length < MAX_FOLDERS) {
        const inner = join(path, name);
        if (!listed.has(inner)) folders.push({ path: inner, descend });
        listed.add(inner);
      }
    }
  }

  function findEnvFiles(texts: string[]): void {
    const before = turn === 0 ? 0 : folders.length;
    const from = FOLDERS_A_TURN * (1 + (turn++ % Math.ceil(folders.length / FOLDERS_A_TURN)));
    folders.slice(0, FOLDERS_A_TURN).forEach(list);
    folders.slice(from, from + FOLDERS_A_TURN).forEach(list);
    // Listing a folder adds its own folders to the end.
    for (const folder of folders.values().drop(before)) list(folder);
    for (const text of texts.filter((each) => each.includes("/.env"))) {
      for (const [path] of text.matchAll(MENTION)) {
        const folder = dirname(resolve(cwd, path));
        list(folders.find((each) => each.path === folder) ?? { path: folder, descend: false });
      }
    }
  }

  function readFile(path: string, read: (text: string) => Secret[]): Secret[] {
    const text = readBytes(path, MAX_FILE_BYTES)?.toString() ?? "";
    const secrets = read(text.replace(/^[\uFEFF\uFFFD]+|\0/g, ""));
    if (!text.includes("\0")) return secrets;
    // Pi's tools show UTF-16, which PowerShell writes, with a NUL beside each character.
    return secrets.flatMap((each) => [each, { ...each, value: [...each.value].join("\0") }]);
  }

  return (texts) => {
    findEnvFiles(texts);
    const secrets = [...files].flatMap(([path, read]) =>
      ifChanged(path, () => readFile(path, read)),
    );
    for (const [name, value] of Object.entries(process.env)) {
      if (variables.get(name) !== value) secrets.push(...secretsInVariable(name, value));
      variables.set(name, value);
    }
    return secrets;
  };
}
