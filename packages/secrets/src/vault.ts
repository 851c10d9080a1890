// The secrets that this process has met, in memory alone.
import { createKnownValues, type KnownValues } from "./find/known-values.ts";
import { PRIVATE_KEY } from "./find/private-keys.ts";
import type { Secret } from "./find/span.ts";
import { isDistinctive } from "./find/values.ts";
import { loadKey } from "./key.ts";
import { idOf, isSigned } from "./placeholder.ts";

export interface Vault {
  known: KnownValues;
  /** Text in a placeholder's form that files or the user really hold. */
  literals: Set<string>;
  /** The kinds, and problems, that the user has been told of. */
  told: Set<string>;
  learn(secret: Secret): void;
  placeholderFor(value: string): string;
  /** Every value that a placeholder can stand for, by its id. */
  values(): ReadonlyMap<string, string>;
  isOurs(id: string): boolean;
  keyProblem(): string | undefined;
}

/** A value as programs print it. Each form has its own placeholder, so each is restored exactly. */
function formsOf(value: string): Set<string> {
  const json = JSON.stringify(value).slice(1, -1);
  const encoded = encodeURIComponent(value.toWellFormed());
  const form = new URLSearchParams({ "": value }).toString().slice(1);
  const decoded = new URLSearchParams(`=${value.replace(/[+&]/g, encodeURIComponent)}`).get("");
  const lines = value.split(/\r?\n/).filter((line) => line.length >= 16);
  const crlf = value.replace(/\r?\n/g, "\r\n");
  const slashed = json.replaceAll("/", "\\/");
  return new Set([value, json, slashed, encoded, form, decoded ?? "", crlf, ...lines]);
}

function createVault(agentDir: string): Vault {
  const known = createKnownValues();
  const values = new Map<string, string>();
  const ids = new Map<string, string>();
  const learned = new Set<string>();
  // Most sessions mask nothing, and need no key.
  const unnamed: string[] = [];
  let loaded: ReturnType<typeof loadKey> | undefined;

  function key(): string {
    loaded ??= loadKey(agentDir);
    return loaded.key;
  }

  function placeholderFor(value: string): string {
    const id = ids.get(value) ?? idOf(key(), value);
    ids.set(value, id);
    values.set(id, value);
    return `[masked-secret:${id}]`;
  }

  return {
    known,
    literals: new Set(),
    told: new Set(),
    learn({ value, kind }) {
      if (learned.has(value)) return;
      learned.add(value);
      unnamed.push(value);
      // However a key's lines are broken or escaped, each line stays the same.
      const lines = kind === PRIVATE_KEY ? value.split(/\s|\\[rn]/) : undefined;
      for (const form of lines ?? formsOf(value)) {
        if (!isDistinctive(form)) continue;
        known.add(form, kind);
        unnamed.push(form);
      }
    },
    placeholderFor,
    values() {
      unnamed.splice(0).forEach(placeholderFor);
      return values;
    },
    isOurs: (id) => isSigned(key(), id),
    keyProblem: () => loaded?.problem,
  };
}

const VAULTS = Symbol.for("pi-thrift.secrets.v1");

/**
 * Every extension and session has its own copy of this module, and what one masked may come back
 * through another. Pi's event bus does not reach from one session to the next, so they meet here.
 */
export function openVault(agentDir: string): Vault {
  const shared: typeof globalThis & { [VAULTS]?: Map<string, Vault> } = globalThis;
  shared[VAULTS] ??= new Map();
  const vault = shared[VAULTS].get(agentDir) ?? createVault(agentDir);
  shared[VAULTS].set(agentDir, vault);
  return vault;
}
