// What a test sees of a running simulator.
import type { IncomingHttpHeaders } from "node:http";
import type { Call } from "./call.ts";
import type { Clock } from "./clock.ts";
import type { Cue, Fault, Reply, Script } from "./script.ts";
import type { ServiceName, Services } from "./services/index.ts";
import type { Answer } from "./services/service.ts";

export interface Recorded {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  rawBody: string;
  /** On the simulator's clock. */
  atMs: number;
  /** Set when the response is over. */
  status?: number;
  /** Whether the connection closed before the response was whole. */
  interrupted?: boolean;
}

export interface Inference extends Recorded, Call {
  body: Call["body"];
  service: ServiceName;
  inputTokens: number;
  /** What the script said, if it was asked. */
  reply?: Reply;
  fault?: Fault;
}

export interface Simulator {
  /** The origin. A service's base address is `${url}/${name}`. */
  url: string;
  clock: Clock;
  services: Services;
  script: Script;
  cues: Cue[];
  /** Handlers by path, tried before the services: for other endpoints, or to break a list. */
  routes: Map<string, (request: Recorded) => Answer | Promise<Answer>>;
  /** Every request, in order. */
  requests: Recorded[];
  /** The inference requests among them, refused or not. */
  calls: Inference[];
  close(): Promise<void>;
}
