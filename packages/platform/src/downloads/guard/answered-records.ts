import type { TextFile } from "@goldrun/scoring";
import type { Answer, Answers } from "./answers.ts";
import { type Part, recordsOf } from "./records.ts";
import { labelInTag } from "./tagged-texts.ts";
import { Tally } from "./tally.ts";

/** A record with more values is a list, of names or of tokens, and is about no one document. */
const MOST_VALUES = 32;
const NAMING_KEY = /id$|doc|name|file/i;
const CONLL_HEADING = /^(?:-DOCSTART-|# ?(?:newdoc|doc|file|id\b))/i;

export const isNumber = (value = ""): boolean => /^\d+(?:\.0)?$/.test(value);
const isSmallNumber = (value: string): boolean => /^\d{1,3}$/.test(value);

/** The document that a record is about, and how that is known. */
interface Subject {
  answer: Answer;
  by: Part;
}

/**
 * The documents that stand beside their own answers in this file, whatever its keys and columns are called. A record
 * is about the document whose name or text it holds, or else that of the record, heading or file round it.
 */
export function answeredInRecords({ name, text }: TextFile, answers: Answers, ofEachDocument: Tally): string[] {
  const subjectNamed = (value: string): Subject | undefined => {
    const answer = answers.named(value);
    return answer && { answer, by: { value } };
  };
  const ofFile = subjectNamed(name.replace(/\.[^./]*$/, ""));
  const ofThisFile = new Tally(answers);
  const { mentioned, words, numbers } = ofFile ? ofEachDocument : ofThisFile;
  // Tokens have offsets too, so these count once nearly all are the gold's.
  const offsets = { tried: 0, right: [] as string[] };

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
      offsets.tried += 1;
      if (figures.some((start) => figures.some((end) => answer.spans.has(`${start} ${end}`))))
        offsets.right.push(answer.document);
    }
    const byNumber = isNumber(by.value);
    // An annotation's own number may be a document's name, and any document may have its label.
    if ((byNumber && answer.spans.size > 0) || answers.withText(cells.join(" ")) === answer) return;
    const offered = cells
      .flatMap((cell) => labelInTag(cell) ?? (mayBeProse ? [] : cell))
      .filter((word) => answers.words.has(word));
    const own = offered.filter((word) => answer.words.has(word) && !isSmallNumber(word));
    const offersChoices = cells.some((cell) => !isNumber(cell) && answers.words.has(cell) && !answer.words.has(cell));
    if (offered.every(isSmallNumber)) numbers.note(answer, offered, byNumber);
    else if (answer.spans.size === 0) words.note(answer, offered, byNumber);
    else if (own.length > 0 && !offersChoices)
      mentioned.note(answer.document, figures.length >= 2 ? figures.join(" ") : "");
  }

  function visit(record: Part, around: Subject | undefined): void {
    const all = (record.parts ?? [record]).filter(({ value }) => value !== undefined);
    const values = all.length > MOST_VALUES ? [] : all;
    const own = subjectOf(record, record.parts ? values : []);
    const subject = own ?? around;
    if (subject && (own || record.parts)) judge(subject, values, !own && record.isLine === true);
    if (!record.isLine) for (const part of record.parts ?? []) visit(part, subject);
  }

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
  const byOffsets = offsets.right.length >= 0.9 * offsets.tried ? offsets.right : [];
  return [...byOffsets, ...ofThisFile.documents()];
}
