export type { Call, Turn } from "./call.ts";
export { type Clock, createClock } from "./clock.ts";
export type { Inference } from "./inference.ts";
export { seededRandom } from "./random.ts";
export { type Admitted, type Cue, type Fault, type Reply, type Script, steps } from "./script.ts";
export { type Recorded, type Simulator, startSimulator } from "./server.ts";
export type { Answer, Service, SimModel } from "./service.ts";
export { createServices, type ServiceName, type Services } from "./services/index.ts";
export { countTokens, type Tokenizer } from "./tokens.ts";
