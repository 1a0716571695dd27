import {
  type Limits,
  prepareReference,
  type Reference,
  type Released,
  readReleased,
  resolveOptions,
} from "@goldrun/scoring";
import { LRUCache } from "lru-cache";
import { hashOfValue, type Workbench } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";
import type { ReferenceFiles, ReleasedFiles } from "./reference.ts";

// A worker scores many runs against one board, so it reads the board's files once.
const releasedByHash = new LRUCache<string, Released>({ max: 3 });
const referenceByHash = new LRUCache<string, Reference>({ max: 3 });

async function cached<Value extends object>(
  cache: LRUCache<string, Value>,
  of: unknown,
  load: () => Promise<Value>,
): Promise<Value> {
  const key = hashOfValue(of);
  const value = cache.get(key) ?? (await load());
  cache.set(key, value);
  return value;
}

export function loadReleased(
  files: ReleasedFiles & { mentions?: NamedBlob },
  limits: Limits,
  { read }: Workbench,
): Promise<Released> {
  return cached(releasedByHash, [files, limits], async () => {
    const [texts, mentions, codes, geonames, trainTexts] = await Promise.all(
      [files.texts, files.mentions, files.codes, files.geonames, files.trainTexts].map((file) => file && read(file)),
    );
    const train = files.train.length > 0 ? await Promise.all(files.train.map(read)) : undefined;
    return readReleased({
      options: resolveOptions(files.score),
      texts,
      mentions,
      codes,
      geonames,
      train,
      trainTexts,
      limits,
    });
  });
}

export function loadReference(files: ReferenceFiles, limits: Limits, workbench: Workbench): Promise<Reference> {
  return cached(referenceByHash, [files, limits], async () =>
    prepareReference({
      released: await loadReleased(files.released, limits, workbench),
      gold: await workbench.read(files.gold),
      documents: typeof files.documents === "object" ? await workbench.read(files.documents) : files.documents,
    }),
  );
}
