import { type Limits, packTexts, readTexts, SCORER_VERSION } from "@goldrun/scoring";
import type { Derivation } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";

/** Texts are never handed out as given: the folder may hold annotations, and its order or dates may tell test from background. */
export const repackTexts: Derivation<{ texts: NamedBlob; limits: Limits }, NamedBlob> = {
  name: "repack-texts",
  version: `1/${SCORER_VERSION}`,
  lane: "fast",
  compute: async ({ texts, limits }, { read, write }) =>
    write("texts.zip", packTexts(readTexts(await read(texts), limits))),
};
