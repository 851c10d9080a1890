// Loaded into every sandboxed Pi. It keeps Pi on loopback, and on the simulator's clock if asked.
import { appendFileSync, readFileSync } from "node:fs";
import { Socket } from "node:net";

const { SANDBOX_BLOCKED_FILE, SANDBOX_CLOCK_FILE, SANDBOX_LONG_TIMERS } = process.env;

// Whatever listens on these is the developer's own, and no test started it.
const LOCAL_SERVER_PORTS = [9931, 11434, 1234];

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = (typeof first === "object" ? first.host : second) ?? "localhost";
  const port = Number(typeof first === "object" ? first.port : first);
  const loopback = typeof host !== "string" || ["127.0.0.1", "::1", "localhost"].includes(host);
  if (loopback && !LOCAL_SERVER_PORTS.includes(port)) {
    return connect.apply(this, args);
  }
  appendFileSync(SANDBOX_BLOCKED_FILE, `${host}\n`);
  process.nextTick(() => this.destroy(new Error(`the sandbox does not reach ${host}`)));
  return this;
};

if (SANDBOX_CLOCK_FILE) {
  const { now } = Date;
  Date.now = () => now() + Number(readFileSync(SANDBOX_CLOCK_FILE, "utf8"));
}

// A timer of exactly this many milliseconds takes three seconds, so that a default can be tested.
if (SANDBOX_LONG_TIMERS) {
  const real = setTimeout;
  const shortened = (run, ms, ...args) =>
    real(run, ms === Number(SANDBOX_LONG_TIMERS) ? 3000 : ms, ...args);
  globalThis.setTimeout = Object.defineProperties(
    shortened,
    Object.getOwnPropertyDescriptors(real),
  );
}
