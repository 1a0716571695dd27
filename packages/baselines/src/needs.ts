import { answerColumn, findsMentions, givesMentions, type ScoringOptions } from "@goldrun/scoring";

/** What a sub-task releases. A board whose kind gives mentions always has them. */
export interface Inputs {
  train: boolean;
  trainTexts: boolean;
  texts: boolean;
  codes: boolean;
}

/** Why a baseline cannot serve a sub-task, as words that follow its name; nothing if it can. */
export type Lacks = (options: ScoringOptions, has: Inputs) => string | undefined;

const inputNames: Record<keyof Inputs, string> = {
  train: "training data (train)",
  trainTexts: "the training data's texts (trainTexts)",
  texts: "the texts to annotate (texts)",
  codes: "a gazetteer (codes)",
};

/** Each need is one input, or several of which any will do. */
type Need = keyof Inputs | (keyof Inputs)[];

function missing(has: Inputs, needs: readonly Need[]): string | undefined {
  const unmet = [...new Set(needs)]
    .map((need) => [need].flat())
    .filter((inputs) => !inputs.some((input) => has[input]));
  const names = unmet.map((inputs) => inputs.map((input) => inputNames[input]).join(" or "));
  return names.length === 0 ? undefined : `needs ${names.join(" and ")}`;
}

function wrongKind(does: string, options: ScoringOptions): string {
  const suited = { code: "tfidf-linker", class: "class-prior", none: "tagger" }[answerColumn(options) ?? "none"];
  return `${does}, so it cannot serve a sub-task of kind ${options.kind}; try ${suited}`;
}

/** The tagger's time grows with the square of the number of labels. */
const mostLabels = 30;

export function tooManyLabels(count: number): string | undefined {
  return count > mostLabels ? `can learn to tag at most ${mostLabels} labels, and here there are ${count}` : undefined;
}

const taggerNeeds: Need[] = ["train", "trainTexts", "texts"];

export const transferLacks: Lacks = (options, has) => {
  if (givesMentions(options) || answerColumn(options) === "class") return wrongKind("finds mentions in texts", options);
  return missing(has, [findsMentions(options) ? "train" : ["train", "codes"], "texts"]);
};

export const taggerLacks: Lacks = (options, has) =>
  options.kind === "mentions"
    ? (tooManyLabels(options.labels.length) ?? missing(has, taggerNeeds))
    : wrongKind("only finds and labels mentions", options);

export const classPriorLacks: Lacks = (options, has) => {
  if (answerColumn(options) !== "class") return wrongKind("only draws classes", options);
  return missing(has, givesMentions(options) ? ["train"] : ["train", "texts"]);
};

export function linkerLacks(terms: Need): Lacks {
  return (options, has) => {
    if (answerColumn(options) !== "code") return wrongKind("links mentions to codes", options);
    if (givesMentions(options)) return missing(has, [terms]);
    // The tagger's training data gives terms too, unless they must be the gazetteer's.
    const lacking = missing(has, terms === "codes" ? [terms, ...taggerNeeds] : taggerNeeds);
    return lacking
      ? `${lacking}, since it links the tagger's mentions where none are given`
      : tooManyLabels(options.labels.length);
  };
}
