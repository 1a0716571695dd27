import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { baselineNames, baselines } from "@goldrun/baselines";
import { DESCRIPTION_TEMPLATE, firstSubtaskName, namedFiles, readTaskYaml } from "@goldrun/platform/offline";
import {
  answerColumn,
  columnsOf,
  findsMentions,
  kinds,
  presets,
  resolveOptions,
  type ScoreSpec,
  type ScoringOptions,
} from "@goldrun/scoring";
import { stringify } from "yaml";
import { nearestName } from "../nearest-name.ts";
import { show } from "../show.ts";
import { writeFile } from "../write-files.ts";
import { WrongCall } from "../wrong-call.ts";

interface InitFlags {
  as: string;
  labels?: string;
  slug?: string;
  title?: string;
  json?: boolean;
}

const inline = (value: unknown): string => stringify(value, { collectionStyle: "flow", lineWidth: 0 }).trim();

function specFor({ as, labels: listed }: InitFlags): ScoreSpec {
  const labels = listed?.split(",").flatMap((label) => label.trim() || []);
  if (as === "external") return as;
  if (Object.hasOwn(presets, as)) return labels ? { extends: as, labels } : as;
  const kind = kinds.find((known) => known === as);
  const known = [...Object.keys(presets), ...kinds, "external"];
  if (!kind) throw new WrongCall(`There is no preset or kind "${as}". ${nearestName(as, known)}`);
  const needsLabels = findsMentions({ kind }) || answerColumn({ kind }) === "class";
  return needsLabels || labels ? { kind, labels: labels ?? ["YOUR_LABEL"] } : { kind };
}

function subtaskKeys(score: ScoreSpec, options: ScoringOptions | undefined): string {
  const has = { train: true, trainTexts: true, texts: true, codes: false };
  const fitting = options ? baselineNames.filter((name) => !baselines[name].lacks(options, has)) : [];
  const needsCodes = options && options.outsideGazetteer !== "keep";
  return [
    `score: ${inline(score)}`,
    "# What teams learn from. A table needs its texts beside it; a BRAT folder or zip brings its own.",
    "# train: [data/train.tsv]",
    "# trainTexts: data/train-texts",
    "# from: 2030-01-20 12:00 UTC      # when it is released; by default, on admission",
    options && answerColumn(options) === "code" && !options.places
      ? `${needsCodes ? "" : "# "}codes: data/gazetteer.tsv        # a table of code and term`
      : "",
    options?.places === "geonames" ? "geonames: data/geonames.txt      # a GeoNames dump" : "",
    fitting.length > 0 ? `# baselines: [${fitting.join(", ")}]` : "",
  ]
    .filter(Boolean)
    .join("\n    ");
}

function taskText(slug: string, title: string, subtask: string, score: ScoreSpec): string {
  const options = score === "external" ? undefined : resolveOptions(score);
  const columns = options && new Set([...columnsOf(options), ...(options.source ? ["source"] : [])]);
  const gold = columns ? `A table (${[...columns].join(", ")}), or a BRAT folder or zip` : "Whatever your script reads";
  return `# Paths are relative to this file, and a folder is sent as a zip. A line that starts with # is switched off.
# \`goldrun task check\` tries this folder offline, and \`goldrun task push\` sends it to a site.

slug: ${inline(slug)}    # part of the task's address; it cannot change later
title: ${inline(title)}
description: about.md
registration: approval    # or: open, which admits every team at once
# agreement: terms.md     # accepted before any download
# questions: [Which libraries will you use?]
# runQuestions:
#   - { ask: External data?, choices: [None, Public, Private] }
# files: [guidelines.pdf]

subtasks:
  ${subtask}:
    ${subtaskKeys(score, options)}

phases:
  evaluation:
    # A moment that is left out comes when you say so, as with \`goldrun task open ${slug}\`. A time needs its zone.
    # opens: 2030-03-01 09:00 Europe/Madrid
    # closes: 2030-03-15 AoE          # the end of that day, anywhere on Earth
    # publishes: 2030-03-20 12:00 UTC
    # releasesGold: 2030-04-01 12:00 UTC
    scores: blind    # own: a team sees its own at once; live: everyone does
    runs: 5          # for each team and sub-task
    # What teams annotate: a folder or zip of .txt files, or a table of id and text.
    texts: data/test-texts
    # Which texts are scored. gold: those that the gold names, so the others are background.
    # all: every text, so that a prediction in one with no annotation is an error. Or a file of names.
    documents: gold
    gold:
      # ${gold}. Teams get it only when you release it.
      ${subtask}: data/test-gold.tsv
`;
}

/** A folder's name, as near as a slug can be to it. */
function slugOf(name: string): string {
  const letters = name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const slug = letters.replace(/[^a-z0-9_]+/g, "-").replace(/^[^a-z]+|-$/g, "");
  return slug.slice(0, 60) || "my-task";
}

export function initTask(folder: string, flags: InitFlags): void {
  const [file, about] = [join(folder, "task.yaml"), join(folder, "about.md")];
  if (existsSync(file)) throw new WrongCall(`${file} is already there. Edit it, or give another folder.`);
  const name = basename(resolve(folder));
  const { slug = slugOf(name), title = name } = flags;
  const score = specFor(flags);
  const text = taskText(slug, title, firstSubtaskName(flags.as), score);
  const { document, findings } = readTaskYaml(text);
  if (!document) throw new WrongCall(findings.map(({ path, message }) => `--${path[0]}: ${message}`).join("\n"));

  writeFile(file, text);
  if (!existsSync(about)) writeFile(about, `${DESCRIPTION_TEMPLATE}\n`);
  const needs = namedFiles(document).flatMap(({ path }) => (path === "about.md" ? [] : path));
  show(flags, { file, needs }, [
    `Wrote ${file}. Put your files at ${needs.join(", ")}, or edit those paths.`,
    `Read its comments, above all on ${text.includes("YOUR_LABEL") ? "`labels` and " : ""}\`documents\`. Then run: goldrun task check ${folder}`,
  ]);
}
