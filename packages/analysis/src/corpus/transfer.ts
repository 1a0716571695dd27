import type { Annotation, Texts } from "@goldrun/scoring";
import { bisectLeft, group, range } from "d3-array";
import { commonest } from "../counting.ts";
import type { Table } from "../tables/table.ts";
import { byDocument, type Corpus, inTextOrder, isMention, type Mention, mentionForm, overlap } from "./corpus.ts";

export interface Translation {
  text: string;
  translation: string;
  lemma?: string;
}

const ways = ["translation", "lemma", "original"] as const;
type Way = (typeof ways)[number];
type Miss = "no-text" | "no-translation" | "not-found";

export interface Transfer {
  annotations: Mention[];
  found: Record<Way, number>;
  missing: (Annotation & { reason: Miss })[];
}

type Place = { start: number; end: number; text: string };

/** Scripts written without spaces have no word boundary that a pattern could ask for. */
const spaceless = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const inWord = (character = ""): boolean => /[\p{L}\p{M}\p{N}]/u.test(character) && !spaceless.test(character);

/** Finds a phrase as whole words, in any letter case and spacing. */
function searcher(text: string): (phrase: string) => Place[] {
  const characters = [...text];
  const pointAt = characters.flatMap((character, at) => (character.length === 2 ? [at, at] : at));
  const splitsWord = (at: number): boolean => inWord(characters[at - 1]) && inWord(characters[at]);
  return (phrase) => {
    const spellings = [...new Set(["NFC", "NFD"].map((form) => phrase.trim().normalize(form)))].map((spelling) =>
      spelling
        .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
        .replace(/\s+/g, "\\s+")
        .replace(/['’]/g, "['’]"),
    );
    return [...text.matchAll(new RegExp(spellings.join("|"), "giu"))]
      .map(({ 0: found, index }) => {
        const start = pointAt[index] ?? 0;
        return { start, end: start + [...found].length, text: found };
      })
      .filter(({ start, end }) => end > start && !splitsWord(start) && !splitsWord(end));
  };
}

/** Which mentions of one document have which places in its translation. */
class Placement {
  readonly placed = new Map<Annotation, Mention>();
  /** The mentions whose places cover each character. */
  readonly #covering = new Map<number, Mention[]>();

  /** `stretch` is how much longer the translation is. */
  constructor(private readonly stretch: number) {}

  /** The closest pairs first. Mentions look among the places near them, and only those that find none look further. */
  share(places: Place[], mentions: Mention[]): void {
    const sorted = places.toSorted((a, b) => a.start - b.start);
    const starts = sorted.map(({ start }) => start);
    for (let reach = 32; reach < 4 * sorted.length + 32; reach *= 4) {
      const pairs = mentions.flatMap((mention) => {
        if (this.placed.has(mention)) return [];
        const depth = mention.start * this.stretch;
        const at = bisectLeft(starts, depth);
        const near = sorted.slice(Math.max(0, at - reach), at + reach);
        return near.map((place) => ({ place, mention, gap: Math.abs(depth - place.start) }));
      });
      for (const { mention, place } of pairs.sort((a, b) => a.gap - b.gap)) this.#offer(mention, place);
    }
  }

  #offer(mention: Mention, place: Place): void {
    if (this.placed.has(mention)) return;
    const characters = range(place.start, place.end);
    if (characters.some((at) => this.#covering.get(at)?.some((other) => !overlap(other, mention)))) return;
    for (const at of characters) this.#covering.set(at, [...(this.#covering.get(at) ?? []), mention]);
    this.placed.set(mention, { ...mention, ...place });
  }
}

/**
 * Carries each mention, with its label and code, to one place in its document's translation. It looks for the
 * mention's translations, then their lemmas, then the original words. Longer mentions go first, places overlap only
 * where the mentions did, and among several places a mention takes the one at the most similar depth in the text.
 */
export function transferAnnotations(corpus: Corpus, translated: Texts, translations: Translation[]): Transfer {
  const known = group(translations, ({ text }) => mentionForm(text));
  const transfer: Transfer = { annotations: [], found: { translation: 0, lemma: 0, original: 0 }, missing: [] };
  for (const [document, annotations] of byDocument(corpus)) {
    const target = translated.get(document) ?? "";
    const source = [...(corpus.texts?.get(document) ?? "")];
    const stretch = source.length > 0 ? [...target].length / source.length : 1;
    const textOf = ({ text, start, end }: Annotation): string => text || source.slice(start, end).join("");
    const search = searcher(target);
    const placement = new Placement(stretch);
    const { placed } = placement;
    const groups = [...group(annotations.filter(isMention), (mention) => mentionForm(textOf(mention)))];
    groups.sort(([a], [b]) => b.length - a.length);
    for (const way of ways) {
      for (const [form, mentions] of groups) {
        if (mentions.every((mention) => placed.has(mention))) continue;
        const phrases = way === "original" ? [form] : (known.get(form) ?? []).flatMap((row) => row[way] || []);
        const before = placed.size;
        placement.share([...new Set(phrases)].flatMap(search), mentions);
        transfer.found[way] += placed.size - before;
      }
    }
    for (const mention of [...placed.values()].sort(inTextOrder)) transfer.annotations.push(mention);
    for (const annotation of annotations.filter((one) => !placed.has(one))) {
      const text = textOf(annotation);
      const reason = !translated.has(document)
        ? "no-text"
        : known.has(mentionForm(text))
          ? "not-found"
          : "no-translation";
      transfer.missing.push({ ...annotation, text, reason });
    }
  }
  return transfer;
}

export function transferTables({ annotations, found, missing }: Transfer): Table[] {
  const total = annotations.length + missing.length;
  const missed = (reason: Miss): number => missing.filter((one) => one.reason === reason).length;
  const counts = {
    "Found by its translation": found.translation,
    "Found by its lemma": found.lemma,
    "Found as in the original": found.original,
    "Not found in the translated text": missed("not-found"),
    "Not found, and no translation was given": missed("no-translation"),
    "Its document has no translated text": missed("no-text"),
  };
  const forms = commonest(
    missing.filter((one) => one.reason !== "no-text"),
    ({ text = "" }) => mentionForm(text),
  );
  return [
    {
      caption: "Annotation transfer",
      columns: [
        { header: "Outcome" },
        { header: "Mentions", format: "integer" },
        { header: "Share", format: "percent" },
      ],
      rows: Object.entries(counts).map(([what, count]) => ({ cells: [what, count, count / (total || 1)] })),
    },
    {
      caption: "Most often not found",
      columns: [{ header: "Mention" }, { header: "Times", format: "integer" }],
      rows: forms.slice(0, 10).map(([form, { length }]) => ({ cells: [form, length] })),
      empty: "None.",
    },
  ];
}
