// Loads an extension's own modules on first use, one at a time.
// Pi's loader gives a module that is still loading to whoever asks next, with its exports missing.

let turn: Promise<unknown> = Promise.resolve();

/** Wrap every `import()` of our own source in this: `await load(() => import("./screen.ts"))`. */
export function load<Module>(importer: () => Promise<Module>): Promise<Module> {
  const loaded = turn.then(importer);
  turn = loaded.catch(() => {});
  return loaded;
}
