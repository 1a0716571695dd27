import { Duplex } from "node:stream";
import type { MessagePort } from "node:worker_threads";
import { joined } from "./protocol.ts";

/** As much of a TCP socket as `pg` uses, over a message port: no port is open for another program to reach. */
export class PortSocket extends Duplex {
  readonly #port: MessagePort;

  constructor(port: MessagePort) {
    super({ allowHalfOpen: false });
    this.#port = port;
    port.on("message", (bytes: Uint8Array) => this.push(bytes));
    port.on("close", () => this.push(null));
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  ref(): void {
    this.#port.ref();
  }

  unref(): void {
    this.#port.unref();
  }

  setNoDelay(): void {}

  setKeepAlive(): void {}

  override _read(): void {}

  /** `pg` writes whole protocol messages, so each post holds whole messages too. */
  override _writev(writes: { chunk: Buffer }[], done: () => void): void {
    this.#port.postMessage(joined(writes.map(({ chunk }) => chunk)));
    done();
  }

  override _final(done: () => void): void {
    this.#port.close();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#port.close();
    done(error);
  }
}
