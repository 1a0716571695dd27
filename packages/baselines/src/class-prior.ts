import { type Annotation, givesMentions, type Released } from "@goldrun/scoring";
import { CannotBuild } from "./cannot-build.ts";
import { groupBy } from "./frequency.ts";
import { hashText, mix } from "./learning/random.ts";
import { inOrder, textsInOrder, trainingRows } from "./training.ts";

const seed = 1;

/** Answers each mention or document as some training one was answered, drawn at random. */
export function drawClasses(released: Released): Annotation[] {
  const { options } = released;
  const classed = trainingRows(released).filter((row) => options.labels.includes(row.class ?? ""));
  // A document may have several classes, which are drawn together.
  const urn = givesMentions(options)
    ? classed.map((row) => [row])
    : [...groupBy(classed, (row) => row.document).values()];
  if (urn.length === 0)
    throw new CannotBuild(`The training data has none of the classes ${options.labels.join(", ")}.`);
  const asked: Annotation[] = givesMentions(options)
    ? inOrder(released.mentions ?? [])
    : textsInOrder(released.texts).map(([document]) => ({ document }));
  return asked.flatMap(({ document, label, start, end, text }) => {
    // Each draw is seeded by what it is for, so adding a mention changes no other's class.
    const drawn = urn[(mix(seed, hashText(`${document} ${start} ${end}`)) >>> 0) % urn.length] ?? [];
    return drawn.map((row) => ({ document, label, start, end, text, class: row.class }));
  });
}
