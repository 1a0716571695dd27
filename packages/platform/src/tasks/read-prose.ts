import { isUtf8 } from "node:buffer";
import type { Derivation } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";
import { error, type Finding, warning } from "./finding.ts";
import type { NamedFile } from "./named-files.ts";

const MOST_PROSE_BYTES = 200_000;

/** What `goldrun task init` puts in a new task's description. */
export const DESCRIPTION_TEMPLATE = "What the task is, where its data comes from, and whom to ask. In Markdown.";

/** A description or an agreement. */
export interface Prose {
  text?: string;
  fault?: string;
}

export const readProse: Derivation<NamedBlob, Prose> = {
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

export function proseFindings({ key, path }: NamedFile, { text, fault }: Prose): Finding[] {
  if (fault) return [error("unusable-file", key, `${path} ${fault}`)];
  if (!text?.includes(DESCRIPTION_TEMPLATE)) return [];
  return [
    warning("still-template", key, `${path} still has the template's words, which anyone will read. Write your own.`),
  ];
}
