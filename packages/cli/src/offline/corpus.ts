import { join, resolve } from "node:path";
import {
  agreement,
  agreementTables,
  type Block,
  type Corpus,
  type CorpusFormat,
  corpusStatistics,
  crossMap,
  crossMapTables,
  disagreementsTable,
  type Loss,
  reportDocument,
  reportFiles,
  statisticsBlocks,
  transferAnnotations,
  transferTables,
  writeCorpus,
} from "@goldrun/analysis";
import type { Table } from "@goldrun/analysis/tables";
import {
  defaultLimits,
  type FileOptions,
  readDocumentList,
  readingInput,
  readReleased,
  readTexts,
  resolveOptions,
  writeTable,
} from "@goldrun/scoring";
import { loadOptions } from "../score-spec.ts";
import { show } from "../show.ts";
import { readOptionalSource, readSource } from "../sources.ts";
import { refuseOverwriting, writeFile, writeFolder } from "../write-files.ts";
import { WrongCall } from "../wrong-call.ts";
import { damageWarnings, readCodeMap } from "./code-map.ts";
import { conllEnding, fileOptions, namedArguments, readAllTexts, readCorpus, readTagged } from "./corpus-inputs.ts";
import { saveCorpus } from "./save-corpus.ts";
import { filled, readSideTable } from "./side-table.ts";

interface Flags {
  as?: string;
  texts?: string[];
  out?: string;
  json?: boolean;
}

interface WritingFlags extends Flags {
  out: string;
  to?: CorpusFormat;
}

function publish(flags: Flags, title: string, value: unknown, blocks: Block[]): void {
  const { out } = flags;
  if (out) writeFolder(out, reportFiles(reportDocument(title, [{ title: "Tables and figures", blocks }])));
  const tables = blocks.flatMap((block) => ("table" in block ? block.table : []));
  show(flags, value, [...tables, ...(out ? [`Wrote ${join(out, "index.html")}, and the files beside it.`] : [])]);
}

export async function runStatistics(given: string[], flags: Flags & { codes?: string; top: number }): Promise<void> {
  const [options, texts] = [await fileOptions(flags.as), readAllTexts(flags.texts)];
  const splits = namedArguments(given).map(({ name, path }) => ({ name, ...readCorpus(path, options, texts) }));
  const codes = readOptionalSource(flags.codes);
  const terms = readReleased({ options: resolveOptions({ kind: "document-codes" }), codes }).gazetteer?.terms;
  const statistics = corpusStatistics(splits, { top: flags.top, terms });
  publish(flags, "Corpus statistics", statistics, statisticsBlocks(statistics));
}

export async function runAgreement(
  given: string[],
  flags: Flags & { documents?: string; geonames?: string },
): Promise<void> {
  if (given.length < 2) throw new WrongCall("Give the annotations of at least two annotators.");
  const reading = await fileOptions(flags.as);
  const list = readOptionalSource(flags.documents);
  const listed = list && readingInput("documents", () => readDocumentList(list, defaultLimits));
  const read = namedArguments(given).map(({ name, path }) => ({
    name,
    source: readSource(path),
    ...readCorpus(path, reading),
  }));
  const labels = new Map(
    read.flatMap(({ annotations }) => annotations.map(({ label = "" }) => [label.toUpperCase(), label] as const)),
  );
  const options = flags.as
    ? await loadOptions(flags.as)
    : resolveOptions({ kind: "mentions", labels: [...labels.values()].sort() });
  const released = readReleased({ options, geonames: readOptionalSource(flags.geonames) });
  const annotators = read.map(({ name, source, documents }) => ({ name, source, documents: listed ?? documents }));
  const pairs = agreement({ ...released, texts: readAllTexts(flags.texts) }, annotators);
  const whole = disagreementsTable(pairs);
  const notes = whole.rows.length > 20 ? [`The first 20 of ${whole.rows.length}. --out writes them all, as CSV.`] : [];
  publish(flags, "Agreement between annotators", { pairs }, [
    ...agreementTables(pairs).map((table) => ({ name: table.caption, table })),
    { name: "disagreements", table: { ...whole, rows: whole.rows.slice(0, 20), notes }, whole },
  ]);
}

function formatOf({ to, out }: WritingFlags): CorpusFormat {
  if (to) return to;
  if (conllEnding.test(out)) return "conll";
  if (/\.tsv$/i.test(out)) return "table";
  throw new WrongCall("Say what to write, with --to, or with an --out that ends in .tsv or .conll.");
}

function save(
  flags: WritingFlags,
  inputs: string[],
  corpus: Corpus,
  options: FileOptions,
  more: { value?: object; tables?: Table[]; losses?: Loss[] },
): void {
  const format = formatOf(flags);
  const written = writeCorpus(corpus, format, options);
  const losses = [...(more.losses ?? []), ...written.losses];
  const summary = saveCorpus(flags.out, format, { ...written, losses }, [...inputs, ...(flags.texts ?? [])]);
  show(flags, { ...more.value, written: written.mentions, losses }, [...(more.tables ?? []), ...summary]);
}

export async function runConvert(path: string, flags: WritingFlags & { from?: string }): Promise<void> {
  const [options, texts] = [await fileOptions(flags.as), readAllTexts(flags.texts)];
  const { corpus, losses } = readTagged(path, flags.from, texts) ?? {
    corpus: readCorpus(path, options, texts),
    losses: [],
  };
  // A tagger with plain B and I tags leaves the task's one label unsaid.
  const [only] = options.labels?.length === 1 && options.kind === "mentions" ? options.labels : [];
  const annotations = corpus.annotations.map((row) => ({ ...row, label: row.label ?? only }));
  save(flags, [path], { ...corpus, annotations }, options, { value: { read: annotations.length }, losses });
}

export async function runMap(
  path: string,
  flags: WritingFlags & { map: string; fromColumn: string; toColumn: string },
): Promise<void> {
  const options: FileOptions = flags.as ? await loadOptions(flags.as) : { kind: "linked-mentions" };
  const mappings = readCodeMap(flags.map, flags.fromColumn, flags.toColumn);
  const corpus = readCorpus(path, options, readAllTexts(flags.texts));
  for (const warning of damageWarnings(path, corpus.annotations, mappings)) console.error(warning);
  const mapping = crossMap(corpus.annotations, mappings);
  const { annotations, ...value } = mapping;
  if (annotations.length === 0) {
    const [wanted, first] = [value.unmappedCodes[0]?.code ?? "", mappings[0]?.from].map((one) => JSON.stringify(one));
    throw new WrongCall(
      `No code is mapped. ${path} has codes like ${wanted}, and the first one in ${flags.map} is ${first}.`,
    );
  }
  save(flags, [path, flags.map], { ...corpus, annotations }, options, { value, tables: crossMapTables(mapping) });
}

export async function runTransfer(
  path: string,
  flags: WritingFlags & { translated: string; translations: string; missing?: string },
): Promise<void> {
  const options = await fileOptions(flags.as);
  const translations = readSideTable(flags.translations, ["text", "translation"]).map((row) => ({
    text: filled(row, "text"),
    translation: row.get("translation") ?? "",
    lemma: row.get("lemma"),
  }));
  const corpus = readCorpus(path, options, readAllTexts(flags.texts));
  const texts = readTexts(readSource(flags.translated));
  const documents = corpus.documents.filter((name) => texts.has(name));
  if (documents.length === 0) {
    const [wanted, found] = [corpus.documents[0], [...texts.keys()][0]].map((name) => JSON.stringify(name));
    throw new WrongCall(
      `No translated text is named as its original. Expected names like ${wanted}, and found ${found}.`,
    );
  }
  const inputs = [path, flags.translations, flags.translated];
  if (flags.missing) {
    if (resolve(flags.missing) === resolve(flags.out)) throw new WrongCall("Give --missing another name than --out.");
    refuseOverwriting(flags.missing, [...inputs, ...(flags.texts ?? [])], "--missing");
  }
  const transfer = transferAnnotations(corpus, texts, translations);
  const { annotations, found, missing } = transfer;
  const more = { value: { found, missing: missing.length }, tables: transferTables(transfer) };
  save(flags, inputs, { annotations, documents, texts }, options, more);
  if (flags.missing) writeFile(flags.missing, writeTable(missing, options, ["reason"]));
}
