import { isUtf8 } from "node:buffer";
import { type Annotated, annotatedDocuments, SCORER_VERSION } from "@goldrun/scoring";
import type { Derivation } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";

/** The documents that a file for download annotates. */
export const summarizeDownload: Derivation<NamedBlob, Annotated> = {
  name: "summarize-download",
  version: `2/${SCORER_VERSION}`,
  lane: "fast",
  compute: async (file, { read }) => annotatedDocuments(await read(file)),
};

const MOST_PROSE_BYTES = 200_000;

/** A description or an agreement. */
export const readProse: Derivation<NamedBlob, { text?: string; fault?: string }> = {
  name: "read-prose",
  version: "1",
  lane: "fast",
  async compute(file, { read }) {
    const { bytes } = await read(file);
    if (bytes.length > MOST_PROSE_BYTES) return { fault: "is over 200 KB. Put long material under `files`." };
    if (!isUtf8(bytes) || bytes.includes(0)) return { fault: "is not UTF-8 text. Save it as Markdown, in UTF-8." };
    return { text: new TextDecoder().decode(bytes) };
  },
};
