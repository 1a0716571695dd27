import { strToU8, zipSync } from "fflate";
import type { Size } from "./growth.ts";
import type { Bench } from "./harness.ts";
import { Inventor } from "./invented.ts";

export const RUNS_A_TEAM = 5;
const MENTIONS_A_DOCUMENT = 12;
const HEADER = "filename\tlabel\tstart_span\tend_span\ttext\tcode";
const CODES = 2000;

interface Document {
  name: string;
  text: string;
  mentions: { start: number; end: number; code: number }[];
}

function inventDocument(inventor: Inventor, name: string): Document {
  let text = "";
  const mentions = Array.from({ length: MENTIONS_A_DOCUMENT }, () => {
    text += `El ${inventor.phrase(12)} de ${inventor.phrase(6)} con `;
    const [start, mention] = [text.length, inventor.phrase(3)];
    text += `${mention} y ${inventor.phrase(8)}. `;
    return { start, end: start + mention.length, code: 1_000_000 + inventor.below(CODES) };
  });
  return { name, text, mentions };
}

const zipOf = (documents: Document[]): Uint8Array =>
  zipSync(Object.fromEntries(documents.map(({ name, text }) => [`${name}.txt`, strToU8(text)])), { level: 1 });

/** With the chance `fault`, a mention is missed, or starts or ends a word too far out. */
function tableOf(documents: Document[], inventor: Inventor, fault = 0): string {
  const lines = documents.flatMap(({ name, text, mentions }) =>
    mentions.flatMap((mention) => {
      const kind = inventor.fraction() < fault ? inventor.below(3) : -1;
      const [start, end] = [mention.start - (kind === 1 ? 4 : 0), mention.end + (kind === 2 ? 2 : 0)];
      return kind === 0 ? [] : [name, "SINTOMA", start, end, text.slice(start, end), mention.code].join("\t");
    }),
  );
  return `${HEADER}\n${lines.join("\n")}\n`;
}

export type Campaign = ReturnType<typeof inventCampaign>;

/** A task folder, with training data, texts and gold for finding and for linking, and its teams' runs. All are paths. */
export function inventCampaign(bench: Bench, slug: string, size: Size) {
  const inventor = new Inventor(size.documents + size.teams);
  const [training, scored, background] = ["train", "test", "more"].map((split) =>
    Array.from({ length: size.documents }, (_, index) => inventDocument(inventor, `${split}-${index}`)),
  ) as [Document[], Document[], Document[]];
  const file = (name: string, content: string | Uint8Array): string => bench.file(`${slug}/${name}`, content);
  const perCode = (header: string, cell: () => string): string =>
    `${header}\n${Array.from({ length: CODES }, (_, index) => `${1_000_000 + index}\t${cell()}\n`).join("")}`;
  const found = new Set(
    scored.flatMap(({ text, mentions }) => mentions.map(({ start, end }) => text.slice(start, end))),
  );

  const learning = { train: ["train.tsv"], trainTexts: "train-texts.zip" };
  const document = {
    slug,
    title: "An invented task",
    registration: "open",
    files: [{ path: "guidelines.md" }],
    subtasks: {
      ner: { score: "symptemist/ner", ...learning, baselines: ["vocabulary-transfer"] },
      linking: { score: "symptemist/linking", ...learning, codes: "codes.tsv" },
      scripted: { score: "external" },
    },
    phases: {
      test: { texts: "texts.zip", documents: "gold", lateRuns: 5, gold: { ner: "gold.tsv", scripted: "gold.tsv" } },
      linking: { texts: "texts.zip", documents: "gold", gold: { linking: "gold.tsv" } },
    },
  };
  file("guidelines.md", "Mark each symptom.");
  file("task.yaml", JSON.stringify(document));
  return {
    slug,
    document,
    folder: `${bench.folder}/${slug}`,
    train: file("train.tsv", tableOf(training, inventor)),
    trainTexts: file("train-texts.zip", zipOf(training)),
    texts: file("texts.zip", zipOf([...scored, ...background])),
    gold: file("gold.tsv", tableOf(scored, inventor)),
    codes: file(
      "codes.tsv",
      perCode("code\tterm", () => inventor.phrase(3)),
    ),
    codeMap: file(
      "map.tsv",
      perCode("from\tto", () => `C${inventor.below(500)}`),
    ),
    translations: file("same.tsv", `text\ttranslation\n${[...found].map((text) => `${text}\t${text}\n`).join("")}`),
    runs: Array.from({ length: size.teams * RUNS_A_TEAM }, (_, run) => {
      const documents = [...scored, ...background.slice(0, size.documents / 10)];
      return file(`run-${run}.tsv`, tableOf(documents, inventor, 0.1 + 0.3 * inventor.fraction()));
    }),
  };
}
