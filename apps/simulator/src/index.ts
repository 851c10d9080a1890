export type { Call, Turn } from "./call.ts";
export { type Clock, createClock } from "./clock.ts";
export { seededRandom } from "./random.ts";
export { type Admitted, type Cue, type Fault, type Reply, type Script, steps } from "./script.ts";
export { startSimulator } from "./server.ts";
export { createServices, type ServiceName, type Services } from "./services/index.ts";
export type { Answer, Service, SimModel } from "./services/service.ts";
export { countTokens, type Tokenizer } from "./services/tokens.ts";
export type { Inference, Recorded, Simulator } from "./simulator.ts";
