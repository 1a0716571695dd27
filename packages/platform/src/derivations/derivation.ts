import { createHash } from "node:crypto";
import type { SourceFile } from "@goldrun/scoring";
import type { NamedBlob } from "../files/store-file.ts";

export type Lane = "fast" | "slow";

export interface Progress {
  fraction: number;
  step: string;
}

/** All that a derivation can touch. */
export interface Workbench {
  read(file: NamedBlob): Promise<SourceFile>;
  /** The output of a derivation that the input names under `uses`. */
  outputOf<Output>(hash: string): Output;
  /** Keeps bytes as a blob, once the derivation has finished. */
  write(name: string, bytes: Uint8Array): NamedBlob;
  progress(progress: Progress): void;
}

/**
 * A pure function of blobs and options. Its input and output are JSON. An input may list, under `uses`, the hashes of
 * finished derivations whose outputs it reads.
 */
export interface Derivation<Input = unknown, Output = unknown> {
  name: string;
  /** Change it whenever the same input would give another output. */
  version: string;
  /** `fast` is for what a person is waiting on, and takes seconds at most. */
  lane: Lane;
  compute(input: Input, workbench: Workbench): Promise<Output>;
}

/** A derivation with its input, as one task wants it. */
export interface Job<Output = unknown> {
  hash: string;
  taskId: string;
  derivation: Derivation<unknown, Output>;
  input: unknown;
  lane: Lane;
  /** It is taken only while no other job waits in its lane. */
  yields?: boolean;
  /** Jobs of one topic take turns: see `turns.ts`. */
  topic?: string;
}

/** The task is part of the hash, so that nobody can learn from a quick answer what another task holds. */
export function job<Input, Output>(taskId: string, derivation: Derivation<Input, Output>, input: Input): Job<Output> {
  const hash = hashOfValue([taskId, derivation.name, derivation.version, input]);
  return { hash, taskId, derivation, input, lane: derivation.lane };
}

export function hashOfValue(value: unknown): string {
  return hashOfBytes(JSON.stringify(value));
}

export function hashOfBytes(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}
