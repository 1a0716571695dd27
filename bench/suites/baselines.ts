import type { Bench } from "../harness.ts";
import { Inventor } from "../invented.ts";
import { linkingTables } from "../scoring-inputs.ts";

const LABELS = ["NORMALIZABLES", "PROTEINAS", "NO_NORMALIZABLES"];

/** Texts of PharmaCoNER's size: about 2,400 characters and 8 mentions each. Some mentions are left unannotated. */
function corpus(documents: number, seed: number): { texts: string; mentions: string } {
  const inventor = new Inventor(seed);
  const texts = ["id\ttext"];
  const mentions = ["filename\tlabel\tstart_span\tend_span\ttext"];
  for (let index = 0; index < documents; index++) {
    const document = `case-${seed}-${index}`;
    let text = "";
    while (text.length < 2400) {
      text += `El ${inventor.phrase(12)} de ${inventor.phrase(6)}, `;
      if (inventor.fraction() < 0.5) {
        const kind = inventor.below(LABELS.length);
        const mention = inventor.phrase(2) + (inventor.fraction() < 0.8 ? ["ina", "asa", "ol"][kind] : "");
        if (inventor.fraction() < 0.9) {
          mentions.push([document, LABELS[kind], text.length, text.length + mention.length, mention].join("\t"));
        }
        text += `${mention} `;
      }
      text += `y ${inventor.phrase(8)}. `;
    }
    texts.push(`${document}\t${text}`);
  }
  return { texts: texts.join("\n"), mentions: mentions.join("\n") };
}

export default async function baselines(bench: Bench): Promise<void> {
  const out = ["--out", bench.file("run.tsv", "")];

  const training = corpus(750, 1);
  const finding = [
    ...["--as", "pharmaconer/ner", "--train", bench.file("train.tsv", training.mentions)],
    ...["--train-texts", bench.file("train-texts.tsv", training.texts)],
    ...["--texts", bench.file("texts.tsv", corpus(3751, 2).texts)],
  ];
  for (const name of ["vocabulary-transfer", "fuzzy-transfer", "tagger"]) {
    const settings = { goal: { seconds: 60, mebibytes: 1000 }, runs: 1 };
    await bench.command(
      `${name}: 750 training texts, 3,751 to annotate`,
      ["baseline", name, ...finding, ...out],
      settings,
    );
  }

  const { gold, gazetteer } = linkingTables(12_000, 150_000);
  const [header = "", ...rows] = gold.trimEnd().split("\n");
  const linking = [
    ...["--as", "symptemist/linking", "--codes", bench.file("terms.tsv", gazetteer)],
    ...["--mentions", bench.file("mentions.tsv", [header, ...rows.slice(0, 3000)].join("\n"))],
    ...["--train", bench.file("linked.tsv", [header, ...rows.slice(3000)].join("\n"))],
  ];
  for (const name of ["fuzzy-linker", "tfidf-linker", "hybrid-linker"]) {
    const settings = { goal: { seconds: 10 }, runs: 1 };
    await bench.command(`${name}: 3,000 mentions, 150,000 terms`, ["baseline", name, ...linking, ...out], settings);
  }
}
