import {
  type Annotation,
  CodePointText,
  check,
  evaluate,
  givesMentions,
  prepareReference,
  type Released,
  readAnnotations,
  readReleased,
  resolveOptions,
  type ScoreSpec,
  writeTable,
} from "@goldrun/scoring";
import { describe, expect, test } from "vitest";
import { type BaselineName, baselineNames, baselines, buildBaseline, CannotBuild } from "./index.ts";
import { seededRandom, shuffled } from "./learning/random.ts";

const file = (content: string | Uint8Array) => ({ name: "file.tsv", bytes: Buffer.from(content) });

/** Documents written as `text [mention|label|code|source|class] text`. */
function corpus(prefix: string, marked: string[]): { texts: Map<string, string>; rows: Annotation[] } {
  const rows: Annotation[] = [];
  const texts = marked.map((markup, index): [string, string] => {
    const document = `${prefix}${String(index).padStart(2, "0")}`;
    let plain = "";
    for (const [place, part] of markup.split(/[[\]]/).entries()) {
      const [text = "", label, code, source, kind] = part.split("|");
      const start = [...plain].length;
      if (place % 2)
        rows.push({ document, label, start, end: start + [...text].length, text, code, source, class: kind });
      plain += text;
    }
    return [document, plain];
  });
  return { texts: new Map(texts), rows };
}

function release(as: ScoreSpec, training: string[], testing: string[], gazetteer?: string): Released {
  const options = resolveOptions(as);
  const train = corpus("train", training);
  const { texts, rows } = corpus("test", testing);
  const mentions = givesMentions(options)
    ? rows.map(({ document, start, end, text }) => ({ document, start, end, text }))
    : undefined;
  const codes = gazetteer === undefined ? undefined : file(`code\tterm\n${gazetteer}`);
  return { ...readReleased({ options, codes }), train: train.rows, trainTexts: train.texts, texts, mentions };
}

function run(name: BaselineName, released: Released, ...columns: (keyof Annotation)[]): string[] {
  const { annotations } = readAnnotations(file(buildBaseline(name, released)), released.options);
  return annotations.map((row) => columns.map((column) => row[column]).join(" "));
}

const symptoms = { kind: "mentions", labels: ["S", "T"], dropLabels: ["UNCLEAR"] } satisfies ScoreSpec;

describe("on every kind of sub-task", () => {
  const places = [
    "[Madrid|GPE_NOM|3117735|GN|RESIDENCIA]",
    "[hospital comarcal|FAC_GEN|22232009|SCTID|ATENCION]",
    '[Clínica "Sol"|FAC_NOM|8FH495MF+QM|PC|ATENCION]',
  ];
  const cases = Array.from(
    { length: 12 },
    (_, i) => `🙂 Vive en ${places[i % 3]}.\r\nAcude a ${places[(i >> 1) % 3]} hoy.`,
  );
  const gazetteer = "3117735\tMadrid\n22232009\thospital comarcal\n8FH495MF+QM\tClínica Sol";
  const specs: Record<string, ScoreSpec> = {
    mentions: "meddoplace/ner",
    "linked mentions": { kind: "linked-mentions", labels: ["GPE_NOM", "FAC_GEN"] },
    "end to end": "meddoplace/end-to-end",
    "documents' codes": { kind: "document-codes" },
    "ranked codes": { kind: "ranked-codes" },
    "documents' classes": { kind: "document-classes", labels: ["ATENCION", "RESIDENCIA"] },
    "given codes": "meddoplace/snomed",
    "given classes": "meddoplace/classification",
  };
  const everything = { train: true, trainTexts: true, texts: true, codes: true };
  const pairs = Object.entries(specs).flatMap(([kind, as]) =>
    baselineNames
      .filter((name) => !baselines[name].lacks(resolveOptions(as), everything))
      .map((name) => ({ name, kind, as })),
  );

  test("each kind has a baseline, and each baseline a kind", () => {
    expect(new Set(pairs.map(({ kind }) => kind))).toEqual(new Set(Object.keys(specs)));
    expect(new Set(pairs.map(({ name }) => name))).toEqual(new Set(baselineNames));
  });

  test.each(pairs)("$name on $kind is a valid run, whatever the gold and the order of the files", ({ name, as }) => {
    const released = { ...release(as, cases, cases.slice(0, 6), gazetteer), mentions: undefined };
    const { options, train = [], texts = [], trainTexts = [] } = released;
    const gold = corpus("test", cases.slice(0, 6)).rows.filter(
      (row) => options.kind !== "linked-mentions" || options.labels.includes(row.label ?? ""),
    );
    const reference = prepareReference({
      released,
      gold: file(writeTable(gold, options, options.source ? ["source"] : [])),
    });
    const fractions: number[] = [];
    const bytes = buildBaseline(name, reference.released, (fraction) => fractions.push(fraction));

    const problems = check(reference.released, file(bytes)).map(({ code }) => code);
    expect(problems.filter((code) => code !== "duplicate")).toEqual([]);
    const { result } = evaluate(reference, file(bytes));
    expect(result?.metrics[result.primary]).toBeGreaterThan(
      name === "class-prior" ? 0 : name === "fuzzy-linker" ? 0.6 : 0.9,
    );
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);

    // Given mentions come from the gold, so there only the answers change.
    const otherGold = gold
      .slice(givesMentions(options) ? 0 : 5)
      .map((row) => ({ ...row, code: "1", class: "RESIDENCIA" }));
    const reordered = {
      ...released,
      train: shuffled(train, seededRandom(1)),
      texts: new Map([...texts].reverse()),
      trainTexts: new Map([...trainTexts].reverse()),
    };
    const other = prepareReference({
      released: reordered,
      gold: file(writeTable(otherGold, options, options.source ? ["source"] : [])),
    });
    expect(buildBaseline(name, other.released)).toEqual(bytes);
  });
});

describe("vocabulary-transfer", () => {
  const found = (training: string[], text: string): string[] =>
    run("vocabulary-transfer", release(symptoms, training, [text]), "text", "label");

  test("finds the longest phrase, as whole words, whatever its case and accents", () => {
    const training = ["[dolor|S] y [dolor torácico|T]"];
    expect(found(training, "DOLOR TORACICO, indoloro, dolores y Dolor")).toEqual(["DOLOR TORACICO T", "Dolor S"]);
  });

  test("case tells an abbreviation from a word", () => {
    expect(found(["[NO|S]"], "no hay NO")).toEqual(["NO S"]);
  });

  test("leaves out dropped labels, and phrases that training mostly leaves unannotated", () => {
    expect(found(["[masa|S] masa masa masa [fiebre|S] [cigarro|UNCLEAR]"], "masa fiebre cigarro")).toEqual([
      "fiebre S",
    ]);
  });

  test("a training text that no annotation names counts against no phrase", () => {
    expect(found(["[masa|S]", "masa masa masa masa"], "masa")).toEqual(["masa S"]);
  });

  test("offsets are code points, with a byte-order mark and carriage returns counted", () => {
    const released = release(symptoms, ["[tos seca|S]"], ["\ufeff𝛼🙂\r\ntos\r\nseca"]);
    expect(run("vocabulary-transfer", released, "start", "end")).toEqual(["5 14"]);
  });

  test("ranks a document's codes by how often they are mentioned, from the gazetteer if need be", () => {
    const released = {
      ...release({ kind: "ranked-codes" }, [], ["gripe, asma y asma"], "J11\tgripe\nJ45\tasma"),
      train: undefined,
    };
    expect(run("vocabulary-transfer", released, "code")).toEqual(["J45", "J11"]);
  });
});

test("fuzzy-transfer finds misspellings, without swallowing the words beside them", () => {
  const released = release(
    symptoms,
    ["[insuficiencia renal aguda|S] y [tos|S]"],
    ["insuficencia renal agudas a las dos. Insuficiencia renal aguda a"],
  );
  expect(run("fuzzy-transfer", released, "text")).toEqual(["insuficencia renal agudas", "Insuficiencia renal aguda"]);
});

describe("tagger", () => {
  const random = seededRandom(3);
  const word = (): string =>
    Array.from({ length: 3 }, () => ["ba", "te", "ri", "lo", "mu", "ca", "ne"][Math.floor(7 * random())]).join("");
  const documents = (count: number): string[] =>
    Array.from(
      { length: count },
      () =>
        `El ${word()} toma [${word()}ina|S] con ${word()}.\nTiene [${word()} ${word()}asa|T] en ${word()} 🙂 [${word()}ina|S].`,
    );

  test("finds mentions that it has never seen, from their spelling and context", () => {
    const testing = documents(10);
    const wanted = corpus("test", testing).rows.map(
      ({ document, label, start, end }) => `${document} ${label} ${start} ${end}`,
    );
    expect(
      run("tagger", release(symptoms, documents(30), [...testing, "", " \n"]), "document", "label", "start", "end"),
    ).toEqual(wanted);
  });

  test("takes nested mentions, mentions across sentences and a text with no full stop", () => {
    const released = release(symptoms, [...documents(8), "[Uno. Dos|S]"], [`${"toma teteina con ".repeat(500)}`]);
    const { start = 0, end = 0, document } = released.train?.[1] ?? { document: "" };
    const text = new CodePointText(released.trainTexts?.get(document) ?? "").slice(start + 7, end);
    released.train?.push({ document, label: "S", start: start + 7, end, text });
    expect(new Set(run("tagger", released, "text"))).toEqual(new Set(["teteina"]));
  });
});

describe("linkers", () => {
  const linking = "symptemist/linking";

  test("code-transfer ranks a text's codes by frequency, however each is spelled, and answers nothing else", () => {
    const released = release(linking, ["[masa|S|9] [Masa|S|1+2] [masa|S|2+1]"], ["[MASA|S] [masas|S]"]);
    expect(run("code-transfer", released, "text", "code")).toEqual(["MASA 1+2", "MASA 9"]);
  });

  test("only codes of the sub-task's source are learned, and never the one that it ignores", () => {
    const training = ["[Sol|S|NOCODE|SCTID] [Sol|S|NOCODE|SCTID] [Sol|S|5|GN] [Sol|S|5|GN] [Sol|S|7|SCTID]"];
    expect(run("code-transfer", release("meddoplace/snomed", training, ["[Sol|S]"]), "code")).toEqual(["7"]);
  });

  test("fuzzy-linker links at a similarity of 0.9, and not below", () => {
    const released = release(linking, [], ["[hematuriaz|S] [hematurio|S]"], "1\thematurias");
    expect(run("fuzzy-linker", released, "text", "code")).toEqual(["hematuriaz 1"]);
  });

  test.each(["tfidf-linker", "hybrid-linker"] as const)(
    "%s ranks training codes and the gazetteer's together",
    (name) => {
      const released = release(
        linking,
        ["[dolor abdominal|S|1] [fiebre|S|3]"],
        ["[abdomen con dolor|S] [боли в груди|S]"],
        "2\tdolor de cabeza intenso\n4\tболь в груди",
      );
      expect(run(name, released, "text", "code")).toEqual([
        "abdomen con dolor 1",
        "abdomen con dolor 2",
        "боли в груди 4",
      ]);
    },
  );

  test("hybrid-linker learns which words decide, where the nearest term misleads", () => {
    const organs = Array.from({ length: 60 }, (_, i) => `${"bcdfghjklm"[i % 10]}o${"nprstv"[Math.floor(i / 10)]}al`);
    const normal = (organ: string, wording: string): string => `[${organ} ${wording}|S|N${organ}]`;
    const training = organs.flatMap((organ, i) => [
      normal(organ, "normal"),
      `[${organ} con alteraciones|S|A${organ}]`,
      ...(i > 0 ? [normal(organ, "sin alteraciones")] : []),
    ]);
    const released = release(linking, training, [`[${organs[0]} sin alteraciones|S]`]);
    expect(run("tfidf-linker", released, "code")[0]).not.toBe(`N${organs[0]}`);
    expect(run("hybrid-linker", released, "code")[0]).toBe(`N${organs[0]}`);
  });
});

test("class-prior draws classes as often as training has them", () => {
  const training = ["[a|S|||ATENCION] [a|S|||ATENCION] [a|S|||ATENCION] [a|S|||OTHER] [a|S]"];
  const drawn = run("class-prior", release("meddoplace/classification", training, ["[b|S] ".repeat(2000)]), "class");
  expect(new Set(drawn)).toEqual(new Set(["ATENCION", "OTHER"]));
  expect(drawn.filter((name) => name === "OTHER").length / 2000).toBeCloseTo(0.25, 1);
});

describe("a baseline that cannot be built says why", () => {
  const has = { train: true, trainTexts: false, texts: true, codes: false };

  test.each([
    ["tagger", "distemist/entities", /^needs the training data's texts/],
    ["tagger", "symptemist/linking", /kind given-codes; try tfidf-linker/],
    ["tagger", { kind: "mentions", labels: Array.from({ length: 31 }, (_, i) => `L${i}`) }, /at most 30 labels/],
    ["fuzzy-linker", "symptemist/linking", /^needs a gazetteer/],
    ["tfidf-linker", "distemist/linking", /trainTexts.*the tagger's mentions/],
    ["class-prior", "pharmaconer/ner", /kind mentions/],
    ["vocabulary-transfer", "meddoplace/classification", /try class-prior/],
  ] as [BaselineName, ScoreSpec, RegExp][])("%s as %s", (name, as, reason) => {
    expect(baselines[name].lacks(resolveOptions(as), has)).toMatch(reason);
  });

  test("training texts that are not the annotated ones", () => {
    const released = release(symptoms, ["con [fiebre|S]"], ["fiebre"]);
    const withText = (name: string, text: string) => () =>
      buildBaseline("tagger", { ...released, trainTexts: new Map([[name, text]]) });
    expect(withText("train00", "\r\n\r\ncon fiebre")).toThrow(/offsets do not fit/);
    expect(withText("other", "con fiebre")).toThrow(/named as the training texts/);
  });

  test("nothing predicted", () => {
    expect(() => buildBaseline("vocabulary-transfer", release(symptoms, ["[tos|S]"], ["cough"]))).toThrow(CannotBuild);
  });
});
