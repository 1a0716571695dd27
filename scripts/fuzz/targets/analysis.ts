import { analyseErrors, corpusFormats, InputError, markDocument, readConll, writeCorpus } from "@goldrun/analysis";
import {
  check,
  isError,
  prepareReference,
  readAnnotations,
  readPlainTable,
  readReleased,
  readTextFiles,
  readTexts,
  resolveOptions,
  UnusableInput,
} from "@goldrun/scoring";
import { annotationFormats, type Files, mutatedSource, sourceOf, TEXTS } from "../invented-files.ts";
import type { Mutator } from "../mutator.ts";

const CONLL: Files[] = [
  { "a.conll": "Vive O\nen O\nLugo B-GPE\n😀 O\ny O\ntose S-SINTOMA\n. O\n\nVa O\na O\nVigo I-GPE\n. O\n" },
  { "all.bio": "-DOCSTART- b\nNació\t0\t5\tO\nen\t6\t8\tO\nÁvila\t9\t14\tB-GPE\n,\t14\t15\tL-GPE\n" },
  { "all.conll": "# newdoc id = b\nNació b 0 5 O\nen b 6 8 O\nÁvila b 9 14 U-GPE\n", "a.iob": "Vive O\nen B\n" },
];

const options = resolveOptions({ kind: "linked-mentions", labels: ["GPE_NOM", "SINTOMA", "ENFERMEDAD", "PROTEINAS"] });
const texts = readTexts(sourceOf(TEXTS));
const formats = annotationFormats();
const released = readReleased({ options, texts: sourceOf(TEXTS) });
const reference = prepareReference({ released, gold: sourceOf(formats[0] as Files) });

function taggersOutput(mutator: Mutator): void {
  const files = readTextFiles("run", mutatedSource(mutator, mutator.pick(CONLL)));
  const { corpus } = readConll(files, mutator.pick([texts, undefined]));
  writeCorpus(corpus, mutator.pick(corpusFormats), options);
}

function sideTable(mutator: Mutator): void {
  const table = { "map.csv": 'from,to\n1,"a, b"\n2,"c\nd"\n' };
  for (const file of readTextFiles("run", mutatedSource(mutator, table))) readPlainTable("run", file);
}

function conversion(mutator: Mutator): void {
  const { annotations, documents } = readAnnotations(mutatedSource(mutator, mutator.pick(formats)), options);
  writeCorpus(
    { annotations, documents, texts: mutator.pick([texts, undefined]) },
    mutator.pick(corpusFormats),
    options,
  );
}

/** Whatever passes the checks must be fit for the error analysis. */
function acceptedRun(mutator: Mutator): void {
  const run = mutatedSource(mutator, mutator.pick(formats));
  if (check(released, run).some(isError)) return;
  const { findings } = analyseErrors(reference, run);
  for (const [name, text] of texts) markDocument(name, text, findings);
}

export default function fuzzAnalysis(mutator: Mutator): void {
  try {
    mutator.pick([taggersOutput, taggersOutput, sideTable, conversion, acceptedRun])(mutator);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof UnusableInput)) throw error;
  }
}
