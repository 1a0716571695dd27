import type { TextFile } from "@goldrun/scoring";
import type { Answer, Answers } from "./answers.ts";
import { type Part, recordsOf } from "./records.ts";
import { labelInTag } from "./tagged-texts.ts";

/** A record with more values is a list, of names or of tokens, and is about no one document. */
const MOST_VALUES = 32;
const NAMING_KEY = /id$|doc|name|file/i;
const CONLL_HEADING = /^(?:-DOCSTART-|# ?(?:newdoc|doc|file|id\b))/i;

const isNumber = (value = ""): boolean => /^\d+(?:\.0)?$/.test(value);

/** The document that a record is about, and how that is known. */
interface Subject {
  answer: Answer;
  by: Part;
}

/** Agreements with the gold that could each be chance. They count once nearly all that were tried agree. */
class Coincidences<Try> {
  private readonly tried = new Set<Try>();
  private readonly agreed = new Map<Try, string>();

  note(attempt: Try, { document }: Answer, agrees: boolean): void {
    this.tried.add(attempt);
    if (agrees) this.agreed.set(attempt, document);
  }

  documents(): string[] {
    return this.agreed.size >= 0.9 * this.tried.size ? [...this.agreed.values()] : [];
  }
}

/**
 * The documents that stand beside their own answers in this file, whatever its keys and columns are called. A record
 * is about the document whose name or text it holds, or else that of the record, heading or file round it.
 */
export function answeredInRecords({ name, text }: TextFile, answers: Answers): string[] {
  const found = new Set<string>();
  // Tokens have offsets too, and a row's number can equal its class.
  const [offsets, numbers] = [new Coincidences<number>(), new Coincidences<Answer>()];
  let records = 0;

  function subjectOf({ key }: Part, values: Part[]): Subject | undefined {
    for (const [index, by] of values.entries()) {
      const value = by.value as string;
      const mayName = !isNumber(value) || (by.key === undefined ? index === 0 : NAMING_KEY.test(by.key));
      const answer = (mayName ? answers.named(value) : undefined) ?? answers.withText(value);
      if (answer) return { answer, by };
    }
    const answer = key === undefined ? undefined : answers.named(key);
    return answer && { answer, by: { value: key } };
  }

  function judge({ answer, by }: Subject, values: Part[], mayBeProse: boolean): void {
    const cells = values.flatMap((part) => (part === by ? [] : (part.value as string).toLowerCase()));
    const figures = cells.filter(isNumber).map(Number);
    if (answer.spans.size > 0 && figures.length >= 2) {
      const agrees = figures.some((start) => figures.some((end) => answer.spans.has(`${start} ${end}`)));
      offsets.note(records++, answer, agrees);
    }
    // An annotation's own number may be a document's name, and any document may have its label.
    if (isNumber(by.value) && answer.spans.size > 0) return;
    const own = cells
      .flatMap((cell) => labelInTag(cell) ?? (mayBeProse ? [] : cell))
      .filter((word) => answer.words.has(word));
    const offersChoices = cells.some((cell) => !isNumber(cell) && answers.words.has(cell) && !answer.words.has(cell));
    const agrees = own.length > 0 && !offersChoices && answers.withText(cells.join(" ")) !== answer;
    if (isNumber(by.value) || own.every((word) => /^\d{1,3}$/.test(word))) numbers.note(answer, answer, agrees);
    else if (agrees) found.add(answer.document);
  }

  function visit(record: Part, around: Subject | undefined): void {
    const all = (record.parts ?? [record]).filter(({ value }) => value !== undefined);
    const values = all.length > MOST_VALUES ? [] : all;
    const own = subjectOf(record, record.parts ? values : []);
    const subject = own ?? around;
    if (subject && (own || record.parts)) judge(subject, values, !own && record.isLine === true);
    if (!record.isLine) for (const part of record.parts ?? []) visit(part, subject);
  }

  const subjectNamed = (value: string): Subject | undefined => {
    const answer = answers.named(value);
    return answer && { answer, by: { value } };
  };
  const ofFile = subjectNamed(name.replace(/\.[^./]*$/, ""));
  let around = ofFile;
  for (const record of recordsOf(text)) {
    const line = record.isLine ? (record.parts ?? []).map(({ value }) => value).join(" ") : "";
    if (CONLL_HEADING.test(line))
      around =
        line
          .split(/[\s=:]+/)
          .map(subjectNamed)
          .find(Boolean) ?? ofFile;
    else visit(record, around);
  }
  return [...found, ...offsets.documents(), ...numbers.documents()];
}
