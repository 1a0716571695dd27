import { deepStrictEqual } from "node:assert";
import { findingLine, isError, namedFiles, parseTaskFile, readTaskYaml } from "@goldrun/platform/offline";
import type { Mutator } from "../mutator.ts";

const TASK = `slug: invented
title: An invented task
description: about.md
registration: open
questions: [Which libraries?]
runQuestions:
  - { ask: External data?, choices: [None, Public] }
files:
  - { path: guide.pdf, from: 2031-01-15 AoE }
subtasks:
  entities:
    score: { kind: mentions, labels: [A, B] }
    train: { train: train.tsv, dev: dev.tsv }
    from: 2031-01-20 12:00 UTC
    baselines: [vocabulary-transfer]
  linking: { score: distemist/linking, codes: codes.tsv }
  other: { score: external }
phases:
  test: &test
    opens: 2031-03-01 09:00 Europe/Madrid
    closes: 2031-03-15T12:00:00+02:00
    scores: blind
    runs: 5
    counts: best
    texts: texts.zip
    documents: gold
    gold: { entities: &gold gold.tsv, linking: *gold }
  later:
    <<: *test
    official: false
    runs: unlimited
    runsPerDay: 3
`;

/** A task file gives a document that the site reads in the same way, or an error with a line. It never throws. */
export default function fuzzTaskFile(mutator: Mutator): void {
  const { document, findings } = readTaskYaml(mutator.mutate(TASK));
  if (findings.some((found) => !/^task\.yaml:[1-9]/.test(findingLine(found)))) throw new Error("A finding has no line");
  if (!document === !findings.some(isError)) throw new Error("There must be a document or an error, and not both");
  if (!document) return;
  namedFiles(document);
  const sent = JSON.stringify(document);
  deepStrictEqual(JSON.stringify(parseTaskFile(JSON.parse(sent)).document), sent);
}
