import type { Annotation, TextFile } from "@goldrun/scoring";
import { byDocument, type Corpus, inTextOrder, isMention, type Loss, Losses, type Mention } from "./corpus.ts";

export interface Written {
  files: TextFile[];
  mentions: number;
  losses: Loss[];
}

type Voted<T> = T & { votes?: number };

const oneLine = (text: string): string => text.replace(/[\t\r\n]/g, " ");
const oneWord = (text: string): string => text.replace(/\s/g, "_");

/** A run names its own documents, so a name may be meant to escape the folder. */
const isFileName = (name: string): boolean => /^[^.\p{Cc}/\\:][^\p{Cc}/\\:]{0,200}$/u.test(name);

/** Writes each document's mentions, with the text that they cover, through `write`. */
function writeDocuments(
  corpus: Corpus,
  write: (document: string, mentions: Voted<Mention>[], text: string | undefined, losses: Losses) => TextFile[],
): Written {
  const losses = new Losses();
  let count = 0;
  const files = byDocument(corpus).flatMap(([document, annotations]: [string, Voted<Annotation>[]]) => {
    for (const annotation of annotations) {
      if (!isFileName(document)) losses.add("Left out: its document's name cannot be a file's", annotation);
      else if (!isMention(annotation)) losses.add("Left out: has no usable offsets", annotation);
    }
    if (!isFileName(document)) return [];
    const text = corpus.texts?.get(document);
    const characters = [...(text ?? "")];
    const mentions = annotations
      .filter(isMention)
      .map((one) => ({ ...one, text: characters.slice(one.start, one.end).join("") || one.text }));
    count += mentions.length;
    return write(document, mentions.sort(inTextOrder), text, losses);
  });
  return { files, mentions: count, losses: losses.list() };
}

/** BRAT writes a mention that crosses a line break as one fragment a line. */
function fragments({ start, end, text = "" }: Mention): { offsets: string; text: string } {
  if (!/[\r\n]/.test(text) || text !== text.trim() || [...text].length !== end - start) {
    return { offsets: `${start} ${end}`, text: oneLine(text) };
  }
  const lines = [...text.matchAll(/[^\r\n]+/g)].map(({ 0: line, index }) => {
    const from = start + [...text.slice(0, index)].length;
    return { line, offsets: `${from} ${from + [...line].length}` };
  });
  return { offsets: lines.map((one) => one.offsets).join(";"), text: oneLine(lines.map((one) => one.line).join(" ")) };
}

/** An `.ann` for each document, beside its `.txt` where the text is known. Codes are notes, and votes attributes. */
export function writeBrat(corpus: Corpus): Written {
  return writeDocuments(corpus, (document, mentions, text, losses) => {
    let attributes = 0;
    const lines = mentions.flatMap((mention, index) => {
      const [id, label, span] = [`T${index + 1}`, oneWord(mention.label || "Mention"), fragments(mention)];
      if (label !== mention.label) losses.add("Relabelled: BRAT needs a label of one word", mention);
      if (mention.source || mention.class)
        losses.add("Source and class are attributes, which goldrun does not read", mention);
      return [
        `${id}\t${label} ${span.offsets}\t${span.text}\n`,
        ...(mention.code ? [`#${index + 1}\tAnnotatorNotes ${id}\t${oneLine(mention.code)}\n`] : []),
        ...Object.entries({ Source: mention.source, Class: mention.class, Votes: mention.votes }).flatMap(
          ([name, value]) => (value ? `A${++attributes}\t${name} ${id} ${oneWord(String(value))}\n` : []),
        ),
      ];
    });
    const annotations = { name: `${document}.ann`, text: lines.join("") };
    return text === undefined ? [annotations] : [annotations, { name: `${document}.txt`, text }];
  });
}

/** A PubAnnotation JSON file for each document. That format holds the text, so a document with none is left out. */
export function writePubAnnotation(corpus: Corpus): Written {
  let textless = 0;
  const written = writeDocuments(corpus, (document, mentions, text, losses) => {
    if (text === undefined) {
      for (const mention of mentions) losses.add("Left out: its document has no text", mention);
      textless += mentions.length;
      return [];
    }
    const denotations = mentions.map(({ start, end, label }, index) => ({
      id: `T${index + 1}`,
      span: { begin: start, end },
      obj: label ?? "Mention",
    }));
    const attributes = mentions
      .flatMap((mention, index) =>
        (["code", "source", "class", "votes"] as const).flatMap((pred) =>
          mention[pred] ? { subj: `T${index + 1}`, pred, obj: mention[pred] } : [],
        ),
      )
      .map((attribute, index) => ({ id: `A${index + 1}`, ...attribute }));
    const json = JSON.stringify({ sourcedb: "goldrun", sourceid: document, text, denotations, attributes });
    return [{ name: `${document}.json`, text: `${json}\n` }];
  });
  return { ...written, mentions: written.mentions - textless };
}
