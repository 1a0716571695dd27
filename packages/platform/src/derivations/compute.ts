import { catalogue } from "./catalogue.ts";
import { hashOfBytes, type Progress } from "./derivation.ts";

export type { Progress };

export interface Order {
  name: string;
  version: string;
  input: unknown;
  /** By hash, the outputs of the derivations that the input `uses`. */
  used?: Record<string, unknown>;
}

export interface Product {
  output: unknown;
  blobs: Uint8Array[];
}

/** Runs one derivation, in a worker's sandbox or, for `task check`, in the command. */
export async function compute(
  { name, version, input, used = {} }: Order,
  readBlob: (sha256: string) => Promise<Uint8Array>,
  progress: (progress: Progress) => void = () => {},
): Promise<Product> {
  const derivation = catalogue.find((known) => known.name === name && known.version === version);
  if (!derivation) throw new Error(`This worker does not have version ${version} of ${name}.`);
  const blobs: Uint8Array[] = [];
  const output = await derivation.compute(input, {
    read: async (file) => ({ name: file.name, bytes: await readBlob(file.sha256) }),
    outputOf: <Output>(hash: string): Output => {
      if (!Object.hasOwn(used, hash)) throw new Error(`${name} uses the derivation ${hash}, which is not done.`);
      return used[hash] as Output;
    },
    write: (fileName, bytes) => {
      blobs.push(bytes);
      return { name: fileName, sha256: hashOfBytes(bytes) };
    },
    progress,
  });
  return { output, blobs };
}
