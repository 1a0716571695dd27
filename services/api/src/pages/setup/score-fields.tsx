import type { KeyPath } from "@goldrun/platform/offline";
import { type Kind, kinds, presets, type ScoreSpec, type SpelledOptions } from "@goldrun/scoring";
import type { VNode } from "preact";
import { Field, Select, TextArea } from "../components/index.ts";
import { MoreFields } from "./setup-layout.tsx";
import type { TaskEdit } from "./task-edit.ts";

type Score = ScoreSpec | "external";

const KINDS: Record<Kind, string> = {
  mentions: "Find mentions and label them",
  "linked-mentions": "Find mentions and give each a code",
  "document-codes": "Give each document a set of codes",
  "ranked-codes": "Give each document a ranked list of codes",
  "document-classes": "Classify documents",
  "given-codes": "Give a code to each mention that you hand out",
  "given-classes": "Classify the mentions that you hand out",
};

const WAYS = [
  ...kinds.map((kind) => ({ value: kind, label: KINDS[kind] })),
  ...Object.keys(presets).map((name) => ({ value: name, label: `Preset: ${name}` })),
  { value: "external", label: "External: your own script scores the runs" },
];

const LISTS = ["labels", "dropLabels"] as const;
const WORDS = ["primary", "otherLabels", "outsideGazetteer", "source", "ignoreCode", "places"] as const;

/** What each field shows. Options that a preset brings are not spelled out. */
function fieldsOf(score: Score | undefined): Record<string, string | undefined> {
  if (typeof score !== "object") return { score };
  const own = score.kind && score.extends ? { ...presets[score.extends], ...score, extends: undefined } : score;
  return {
    score: own.extends ?? own.kind,
    ...Object.fromEntries(LISTS.map((key) => [key, own[key]?.join("\n") || undefined])),
    ...Object.fromEntries(WORDS.map((key) => [key, own[key]])),
    endToEnd: own.endToEnd?.classes.join("\n"),
  };
}

export function ScoreFields({ score }: { score?: Score }): VNode {
  const shown = fieldsOf(score);
  const field = (name: string): { name: string; value?: string; optional: "silently" } => ({
    name,
    value: shown[name],
    optional: "silently",
  });
  return (
    <>
      <Select name="score" label="What teams do" options={WAYS} value={shown.score} blank="Choose one" />
      <TextArea
        {...field("labels")}
        label="Labels or classes"
        rows={3}
        hint="One on each line, or with commas between, as your gold spells them. A preset brings its own, and codes need none."
      />
      <MoreFields title="More scoring options" open={[...WORDS, "dropLabels", "endToEnd"].some((name) => shown[name])}>
        <Field
          {...field("primary")}
          label="Metric that ranks the runs"
          hint="Such as f1, recall, or DRUG.f1 for one label. Blank is the usual one."
        />
        <TextArea {...field("dropLabels")} label="Labels left out of gold and runs" rows={2} hint="One on each line." />
        <Select
          {...field("otherLabels")}
          label="A mention with any other label"
          blank="As usual"
          options={[
            { value: "count", label: "Is a false positive" },
            { value: "drop", label: "Is left out" },
          ]}
        />
        <Select
          {...field("outsideGazetteer")}
          label="A code outside the gazetteer"
          blank="As usual"
          options={[
            { value: "keep", label: "Counts like any other" },
            { value: "drop-run", label: "Is left out of runs" },
            { value: "drop-both", label: "Is left out of runs and gold" },
          ]}
        />
        <Field {...field("source")} label="Hand out and score only mentions with this source" />
        <Field {...field("ignoreCode")} label="Leave out mentions with this gold code" />
        <Select
          {...field("places")}
          label="The codes are places, so measure distances"
          blank="As usual"
          options={["geonames", "pluscodes"]}
        />
        <TextArea
          {...field("endToEnd")}
          label="Classes, to score end to end as MEDDOPLACE does"
          rows={2}
          hint="One on each line."
        />
      </MoreFields>
    </>
  );
}

/** Untouched fields leave the options as they were written, since any change to them stages a correction. */
export function editedScore(edit: TaskEdit, key: KeyPath, before?: Score): Score {
  const way = edit.text("score", key) ?? "";
  const typed = new Map([...LISTS, ...WORDS, "endToEnd"].map((name) => [name, edit.text(name, [...key, name])]));
  const shown = fieldsOf(before);
  if (before && way === shown.score && [...typed].every(([name, text]) => text === shown[name])) return before;
  if (way === "external") return way;

  const own = [...typed].flatMap(([name, text]) => {
    if (text === undefined) return [];
    // Several names typed on one line are meant as a list.
    const lines = text.split(text.includes("\n") || text === shown[name] ? /\s*\n\s*/ : /\s*[,;]\s*/).filter(Boolean);
    return [
      [name, name === "endToEnd" ? { classes: lines } : (LISTS as readonly string[]).includes(name) ? lines : text],
    ];
  });
  const options: SpelledOptions = Object.fromEntries(own);
  if (Object.hasOwn(KINDS, way)) return { kind: way as Kind, ...options };
  return own.length > 0 ? { extends: way, ...options } : way;
}
