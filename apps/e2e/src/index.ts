export { catalogKeys, catalogServices, modelsFile } from "./connections.ts";
export { FAILING_TEST, FIX_STEPS } from "./failing-test.ts";
export { EXTENSIONS, type ExtensionName, PI_CLI, PROBE, ROOT } from "./locations.ts";
export { hasProgram } from "./programs.ts";
export type { Dialog, PiEvent, Rpc } from "./rpc.ts";
export { createSandbox, type Sandbox, type SandboxOptions } from "./sandbox.ts";
export type { Terminal } from "./terminal.ts";
export { until } from "./until.ts";
