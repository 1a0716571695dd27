import { type ChildProcess, fork } from "node:child_process";
import { getPriority, setPriority } from "node:os";
import { installedPath, type Settings } from "@goldrun/backends";
import type { Outcome } from "@goldrun/platform";
import type { Order, Progress } from "@goldrun/platform/compute";
import type { Reply, Request } from "./sandbox-process.ts";

/** `interrupted` says nothing about the derivation: the store was down, or the worker is stopping. */
export type Ending = Outcome | { status: "interrupted" };

/** On a full machine pages and uploads come first, then verdicts. Any lower, and a starved job could hit its time cap. */
const NICENESS = { fast: 8, slow: 12 };
/** Collecting on several threads pays only for a large heap, and at a deadline there is no core to spare. */
const V8_FLAGS = { fast: ["--single-threaded-gc"], slow: [] };

/**
 * Runs one derivation at a time in a process of its own, under a cap on memory and time. A process and not a
 * thread, because a thread that runs out of memory can take its whole process with it.
 */
export class Sandbox {
  #child: ChildProcess | undefined;
  #closed = false;

  constructor(
    private readonly settings: Settings,
    private readonly lane: "fast" | "slow",
  ) {}

  /** Starts the process ahead of the first job. */
  warm(): ChildProcess {
    if (this.#child?.connected) return this.#child;
    const child = fork(installedPath("dist/sandbox.js"), [String(this.settings.worker.memoryMb)], {
      execArgv: [...V8_FLAGS[this.lane], `--max-old-space-size=${this.settings.worker.memoryMb}`],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    child.stderr?.resume();
    child.on("error", () => child.kill("SIGKILL"));
    if (child.pid) setPriority(child.pid, Math.min(getPriority() + NICENESS[this.lane], 19));
    this.#child = child;
    return child;
  }

  run(order: Order, onProgress: (progress: Progress) => void): Promise<Ending> {
    if (this.#closed) return Promise.resolve({ status: "interrupted" });
    const child = this.warm();
    const { memoryMb, fastSeconds, slowSeconds } = this.settings.worker;
    const seconds = this.lane === "fast" ? fastSeconds : slowSeconds;
    return new Promise((resolve) => {
      let lastWords = "";
      const hear = (chunk: Buffer): void => {
        lastWords = (lastWords + chunk).slice(-20_000);
      };
      const end = (ending: Ending): void => {
        clearTimeout(timer);
        child.off("message", onReply).off("close", onClose).stderr?.off("data", hear);
        resolve(ending);
      };
      const onReply = (reply: Reply): void => {
        if ("progress" in reply) onProgress(reply.progress);
        else if ("product" in reply) end({ status: "done", ...reply.product });
        else end(reply.unavailable ? { status: "interrupted" } : { status: "failed", error: reply.error });
      };
      // Only V8's or the watchdog's word counts as the cap. A kill from outside is the platform's fault, never the file's.
      const onClose = (code: number | null, signal: string | null): void => {
        if (this.#closed) end({ status: "interrupted" });
        else if (/out of memory|invalid size error/i.test(lastWords))
          end({ status: "over-cap", error: `It needed over ${memoryMb} MB.` });
        else end({ status: "failed", error: `The scoring process ended with ${signal ?? `status ${code}`}.` });
      };
      const timer = setTimeout(() => {
        this.discard();
        end({ status: "over-cap", error: `It took over ${seconds} seconds.` });
      }, seconds * 1000);
      child.on("message", onReply).on("close", onClose).stderr?.on("data", hear);
      child.send({ settings: this.settings, order } satisfies Request);
    });
  }

  /** Ends the process, and with it whatever it holds. The next job gets a new one. */
  discard(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  close(): void {
    this.#closed = true;
    this.discard();
  }
}
