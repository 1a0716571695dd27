import { closeSync, fsyncSync, openSync } from "node:fs";
import type { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

type Options = Parameters<NodeFS["init"]>[1];

/** The part of Emscripten's file system that is extended here. */
interface EmscriptenNodeFs {
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath(node: unknown): string;
  /** Turns Node's errors into the ones that Postgres understands. */
  tryFSOperation(operation: () => void): void;
}

function addFsync(files: EmscriptenNodeFs): void {
  files.stream_ops.fsync = (stream) => {
    files.tryFSOperation(() => {
      const descriptor = stream.nfd ?? openSync(files.realPath(stream.node), "r");
      try {
        fsyncSync(descriptor);
      } finally {
        if (stream.nfd === undefined) closeSync(descriptor);
      }
    });
    return 0;
  };
}

/** PGlite's folder on disk, in which `fsync` works. As it comes, `fsync` reports success and does nothing. */
export class DurableFolder extends NodeFS {
  override async init(database: PGlite, options: Options): Promise<{ emscriptenOpts: Options }> {
    const extend = (module: unknown): void => addFsync((module as { NODEFS: EmscriptenNodeFs }).NODEFS);
    return super.init(database, { ...options, preRun: [...(options.preRun ?? []), extend] });
  }
}
