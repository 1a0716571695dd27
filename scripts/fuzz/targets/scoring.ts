import { presets, resolveOptions, type ScoreSpec, score, UnusableInput, validate } from "@goldrun/scoring";
import { annotationFormats, type Files, mutatedSource, sourceOf, TEXTS } from "../invented-files.ts";
import type { Mutator } from "../mutator.ts";

const SPECS: ScoreSpec[] = [...Object.keys(presets), { kind: "document-classes", labels: ["OTHER", "RESIDENCIA"] }];

const SIDE_FILES = {
  texts: TEXTS,
  documents: { "documents.txt": "a\nb.txt\n" },
  codes: { "codes.tsv": "code\tterm\n386661006\tfiebre\n49727002\ttos\n3117814\tLugo\n" },
  geonames: { "places.txt": "3117814\tLugo\tLugo\t\t43.00992\t-7.55602\tP\n" },
};

/** Changes one input of a scoring. A run gets problems; any other file may also be refused as unusable. */
export default function fuzzScoring(mutator: Mutator): void {
  const as = mutator.pick(SPECS);
  const options = resolveOptions(as);
  const formats = annotationFormats(options.kind.includes("mentions") ? options.labels?.[0] : undefined);
  const victim = mutator.pick(["run", "run", "run", "gold", "train", "mentions", ...Object.keys(SIDE_FILES)]);
  const given = (name: string, files: Files) => (name === victim ? mutatedSource(mutator, files) : sourceOf(files));
  const maybe = (name: keyof typeof SIDE_FILES) =>
    name === victim || mutator.below(2) ? given(name, SIDE_FILES[name]) : undefined;
  const inputs = {
    as,
    run: given("run", mutator.pick(formats)),
    texts: maybe("texts"),
    codes: maybe("codes"),
    geonames: options.places === "geonames" ? given("geonames", SIDE_FILES.geonames) : undefined,
  };
  try {
    if (victim === "mentions") return void validate({ ...inputs, mentions: given(victim, mutator.pick(formats)) });
    const gold = given("gold", victim === "gold" ? mutator.pick(formats) : (formats[0] as Files));
    const report = score({
      ...inputs,
      gold,
      documents: maybe("documents"),
      train: [given("train", mutator.pick(formats))],
    });
    const wrong = Object.entries(report.metrics ?? {}).find(([, value]) => !Number.isFinite(value) || value < 0);
    if (wrong) throw new Error(`${wrong[0]} is ${wrong[1]}`);
    if (!report.metrics && report.problems.length === 0) throw new Error("A run was rejected with no problem");
  } catch (error) {
    if (!(error instanceof UnusableInput)) throw error;
  }
}
