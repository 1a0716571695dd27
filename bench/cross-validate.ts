// Cross-validates a baseline on training data alone:
//   npx tsx bench/cross-validate.ts NAME --as PRESET --train T... [--train-texts T] [--codes C] [--folds 5]
// Folds are whole documents, and keep their rare codes. The held-out folds' runs are scored together, as one run.
import { parseArgs } from "node:util";
import { buildBaseline } from "@goldrun/baselines";
import {
  type Annotation,
  evaluate,
  isDropped,
  prepareReference,
  readAnnotations,
  type SourceFile,
  writeTable,
} from "@goldrun/scoring";
import { baselineNamed, readBaselineInputs } from "../packages/cli/src/offline/baseline.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    as: { type: "string", default: "" },
    train: { type: "string", multiple: true },
    "train-texts": { type: "string" },
    codes: { type: "string" },
    folds: { type: "string", default: "5" },
  },
});
const name = baselineNamed(positionals[0] ?? "");
const folds = Number(values.folds);
if (!Number.isInteger(folds) || folds < 2) throw new Error("--folds takes a whole number, 2 or more.");
const released = await readBaselineInputs({ ...values, trainTexts: values["train-texts"] });
const { options, limits, gazetteer, train = [], trainTexts = new Map<string, string>() } = released;
const documents = [...new Set(train.map((row) => row.document))].sort();
const foldOf = new Map(documents.map((document, index) => [document, index % folds]));

const file = (bytes: Uint8Array): SourceFile => ({ name: "table.tsv", bytes });
const reference = prepareReference({
  released: { options, limits, gazetteer },
  gold: file(writeTable(train.filter(isScored), options, options.source ? ["source"] : [])),
});

let run: Annotation[] = [];
for (let fold = 0; fold < folds; fold++) {
  const isHeldOut = ({ document }: Annotation): boolean => foldOf.get(document) === fold;
  const table = buildBaseline(name, {
    ...released,
    train: train.filter((row) => !isHeldOut(row)),
    trainTexts: new Map([...trainTexts].filter(([document]) => !isHeldOut({ document }))),
    texts: new Map([...trainTexts].filter(([document]) => isHeldOut({ document }))),
    mentions: reference.released.mentions?.filter(isHeldOut),
  });
  run = run.concat(readAnnotations(file(table), options).annotations);
}
console.log(JSON.stringify(evaluate(reference, file(writeTable(run, options))).result?.metrics));

/** A table of documents' codes has no label column, so rows with dropped labels must go before it is written. */
function isScored({ label }: Annotation): boolean {
  return label === undefined || !isDropped(options, label);
}
