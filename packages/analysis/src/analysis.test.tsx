import {
  evaluate,
  prepareReference,
  readReleased,
  resolveOptions,
  type ScoreSpec,
  type Source,
} from "@goldrun/scoring";
import { renderToString } from "preact-render-to-string";
import { describe, expect, test } from "vitest";
import {
  AcrossTeams,
  agreement,
  analyseErrors,
  Ballot,
  buildReport,
  type CampaignRun,
  corpusStatistics,
  crossMap,
  diagnose,
  MarkedDocumentView,
  markDocument,
  ReportView,
  reportFiles,
  scoresByVotes,
} from "./index.ts";

const file = (text: string, name = "rows.tsv"): Source => ({ name, bytes: new TextEncoder().encode(text) });
const rows = (...lines: string[]): Source => file(lines.join("\n").replaceAll(" ", "\t"));
const released = (spec: ScoreSpec, train?: Source) =>
  readReleased({ options: resolveOptions(spec), train: train && [train] });

const linked = released({ kind: "linked-mentions", labels: ["A", "B"] }, rows("t A 0 2 AA 1"));
const text = "aa bb cc dd ee <f";
const gold = rows("d A 0 2 aa 1", "d A 3 5 bb 2", "d A 6 8 cc 3", "d A 9 11 dd 4", "d B 12 14 ee 5");
const run = rows("d A 0 2 aa 1", "d A 3 5 bb 9", "d B 6 8 cc 3", "d A 10 11 d 4", "d B 15 17 <f 6", "other A 0 1 x 1");
const reference = prepareReference({ released: linked, gold });

describe("errors", () => {
  const analysis = analyseErrors(reference, run);

  test("each has one name, and together they are the scorer's counts", () => {
    const verdicts = ["correct", "wrong-code", "wrong-label", "wrong-boundary", "missed", "spurious"];
    expect(analysis.findings.map(({ verdict }) => verdict)).toEqual(verdicts);
    expect(evaluate(reference, run).result?.metrics).toMatchObject({ tp: 1, fp: 4, fn: 4 });
    expect(analysis.confusion).toContainEqual({ gold: "A", predicted: "B", verdict: "wrong-label", count: 1 });
    expect(analysis.bySeen).toMatchObject([
      { gold: 1, correct: 1 },
      { gold: 4, predicted: 4, correct: 0 },
    ]);
  });

  test("each miss takes the first false positive that fits it, in whatever order the rows come", () => {
    const nested = prepareReference({ released: linked, gold: rows("d A 0 30 x 1", "d A 2 4 x 1", "d B 20 22 x 1") });
    const found = ["d A 2 4 x 9", "d A 3 9 x 1", "d A 10 12 x 1", "d B 21 23 x 1", "d B 40 41 x 1"];
    for (const lines of [found, found.toReversed()]) {
      const pairs = diagnose(nested, rows(...lines)).map((one) => [one.verdict, one.gold?.start, one.predicted?.start]);
      expect(pairs).toEqual([
        ["wrong-boundary", 0, 3],
        ["wrong-code", 2, 2],
        ["spurious", undefined, 10],
        ["wrong-boundary", 20, 21],
        ["spurious", undefined, 40],
      ]);
    }
  });

  test("a marked document keeps its whole text, as text", () => {
    const marked = markDocument("d", text, analysis.findings);
    expect(marked.pieces.map((piece) => piece.text).join("")).toBe(text);
    expect(marked.pieces.flatMap((piece) => piece.tags)).toEqual([
      "wrong code: 9 for 2",
      "wrong label: B for A",
      "wrong boundary A",
      "missed B",
      "spurious B",
    ]);
    expect(renderToString(<MarkedDocumentView marked={marked} />)).toContain('title="Only in the run">&lt;f</mark>');
  });

  test("across teams, a team counts once however many runs it has", () => {
    const across = new AcrossTeams(linked.options);
    const other = rows("d A 3 5 bb 2", "d B 15 17 <f 6");
    for (const [team, source] of [
      ["one", run],
      ["one", run],
      ["two", other],
    ] as const)
      across.add(team, diagnose(reference, source));
    expect(across.result()).toMatchObject({
      missedByAll: [{ text: "cc" }, { text: "dd" }, { text: "ee" }],
      foundByMost: [{ predicted: { text: "<f" }, teams: 2 }],
    });
  });
});

test("a run has one vote for an item, and of rival answers the most voted comes first", () => {
  const ballot = new Ballot(linked);
  for (const source of [
    rows("d A 3 5 bb 9", "d A 3 5 bb 9", "d A 5 4 bad 1"),
    rows("d a 3 5 bb 2"),
    rows("d.txt A 3 5 bb 2", "other A 0 1 x 1"),
  ])
    ballot.add(source);
  expect(ballot.elected(1).map(({ code, votes }) => `${code}×${votes}`)).toEqual(["2×2", "9×1", "1×1"]);
  expect(scoresByVotes(reference, ballot).map(({ metrics }) => metrics.tp)).toEqual([1, 1, 0]);
});

test("a run that a raised limit let in has its vote", () => {
  const ballot = new Ballot({ ...linked, limits: { ...linked.limits, lineBytes: 3e6 } });
  ballot.add(rows(`d A 0 2000000 ${"a".repeat(2e6)} 1`));
  expect(ballot.elected(1)).toHaveLength(1);
});

test("annotators are compared on the documents that both worked on", () => {
  const annotator = (name: string, classes: string) => ({
    name,
    source: rows(...[...classes].map((given, at) => `d${at} ${given}`)),
    documents: [...classes].map((_, at) => `d${at}`),
  });
  const [pair] = agreement(released({ kind: "document-classes", labels: ["Y", "N"] }), [
    annotator("a", "YYNN"),
    annotator("b", "YNNNY"),
  ]);
  expect(pair).toMatchObject({ documents: 4, documentsOfOne: 1, metrics: { accuracy: 0.75, kappa: 0.5 } });
  expect(pair?.disagreements).toMatchObject([{ document: "d1", verdict: "wrong-class" }]);
});

test("statistics count a repeat once, and a composite as its parts", () => {
  const mention = (start: number, text: string, code: string) => ({
    document: "d",
    label: "A",
    start,
    end: start + 3,
    text,
    code,
  });
  const annotations = [mention(0, "Tos", "1+2"), mention(0, "Tos", "1+2"), mention(5, "tos", "NO_CODE")];
  const statistics = corpusStatistics([
    { name: "test", annotations, documents: ["d"], texts: new Map([["d", "Tos. Tos seca."]]) },
  ]);
  expect(statistics.splits).toMatchObject([
    { sentences: 2, tokens: 5, mentions: 2, distinctMentions: 1, distinctCodes: 2, repeats: 1 },
  ]);
  expect(statistics.coMentions.counts).toEqual([
    [0, 1],
    [1, 0],
  ]);
});

test("cross-mapping counts what it cannot map", () => {
  const annotations = ["a", "a+b", "b", "1.47E+016", undefined].map((code) => ({ document: "d", code }));
  const mapped = crossMap(annotations, [
    { from: "A", to: "X" },
    { from: "a", to: "Y" },
    { from: "b", to: "None" },
    { from: "b", to: "#N/A" },
  ]);
  expect(mapped.annotations.map(({ code }) => code)).toEqual(["X+Y", "X+Y"]);
  expect(mapped.counts).toEqual({ mapped: 1, partlyMapped: 1, unmapped: 1, damaged: 1, withoutCode: 1 });
  expect(mapped.unmappedCodes).toEqual([{ code: "B", count: 2 }]);
});

describe("the report", async () => {
  const team = "R&D_50% <b>";
  const runs: CampaignRun[] = [
    { id: "gold", name: "best", team, starred: false },
    { id: "run", name: "chosen", team, starred: false, chosen: true },
    { id: "half", name: "half", team: "=two", starred: false, leftOut: true },
    { id: "late", name: "late", team: "=two", starred: true },
    { id: "lookup", name: "lookup", team: null, starred: false },
  ];
  const sources: Record<string, Source> = { gold, late: gold, half: rows("d A 0 2 aa 1", "d A 3 5 bb 2") };
  const opened: string[] = [];
  const external = [3, 1].map((loss) => ({
    id: `x${loss}`,
    name: `x${loss}`,
    team,
    starred: false,
    result: { primary: "loss", metrics: { loss } },
  }));
  const report = await buildReport(
    {
      title: "Task",
      teams: [
        { name: team, country: "ES", answers: { "Libraries?": "spaCy, Flair" } },
        { name: "=two", answers: { "Libraries?": "spacy" } },
      ],
      boards: [
        { name: "../link", title: "Linking", subtask: "link", counts: "best", runs },
        {
          name: "own",
          title: "Own",
          subtask: "own",
          counts: "best",
          external: { primary: "loss", lowerIsBetter: true },
          runs: external,
        },
      ],
    },
    {
      reference: () => reference,
      run: ({ id }) => {
        opened.push(id);
        return sources[id] ?? run;
      },
    },
  );
  const files = new Map(reportFiles(JSON.parse(JSON.stringify(report))).map(({ name, text }) => [name, text]));
  const lines = (name: string): string[] => files.get(`tables/${name}.csv`)?.trim().split("\r\n").slice(1) ?? [];
  const firstCells = (name: string): string[] => lines(name).map((line) => line.split(",").slice(0, 3).join());

  test("opens each run once", () => expect(opened).toEqual(runs.map(({ id }) => id)));

  test("ranks official runs, and each team by the run that counts", () => {
    expect(firstCells("link-all-runs")).toEqual([
      `1,${team},best`,
      "1,'=two,late",
      "2,'=two †,half",
      `3,${team},chosen`,
      ",Baseline,lookup",
    ]);
    expect(firstCells("link-teams")).toEqual(["1,'=two †,half", `2,${team},chosen`, ",Baseline,lookup"]);
    expect(firstCells("own-all-runs")).toEqual([`1,${team},x1`, `2,${team},x3`]);
  });

  test("statistics and voting use only official runs that are not left out", () => {
    expect(firstCells("link-statistics")[0]).toBe("Precision,0.2,0.6");
    expect(lines("link-voting")).toHaveLength(2);
  });

  test("answers that are lists count for each item", () => {
    expect(lines("teams-question-1")).toEqual(["spaCy,2", "Flair,1"]);
  });

  test("a team's name stays text in every file, and no page has an inline style", () => {
    for (const [name, text] of files) {
      expect(name).toMatch(/^(?:tables\/|figures\/)?[a-z0-9-]+\.[a-z]+$/);
      if (!name.endsWith(".csv")) expect(text, name).not.toMatch(/<b>|R&D|NaN|undefined/);
    }
    expect(renderToString(<ReportView report={report} />)).not.toMatch(/<style|style=/);
  });
});
