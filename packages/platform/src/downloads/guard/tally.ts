import type { Answer, Answers } from "./answers.ts";

/** Values that have nothing to do with the gold reach these odds in under one file in a hundred. */
const TELLING_ODDS = 100;
/** So many numbered rows are not all right by chance. */
export const MANY = 20;

/** Whether the classes or codes that a file puts beside documents are their answers, or made up, or something else. */
class Agreement {
  /** By document: each different set of the gold's words that a record offers. */
  private readonly offers = new Map<Answer, Map<string, string[]>>();
  private isNumbered = false;

  constructor(private readonly answers: Answers) {}

  /** `byNumber`: the record was tied to the document by a number, which could as well count its rows. */
  note(answer: Answer, cells: string[], byNumber: boolean): void {
    const words = [...new Set(cells.filter((cell) => this.answers.words.has(cell)))];
    this.offers.set(answer, (this.offers.get(answer) ?? new Map()).set(words.join("\n"), words));
    this.isNumbered ||= byNumber;
  }

  documents(): string[] {
    const tried = [...this.offers].map(([answer, offers]) => ({ answer, offers: [...offers.values()] }));
    const holders = new Map<string, number>();
    for (const { answer } of tried) for (const word of answer.words) holders.set(word, (holders.get(word) ?? 0) + 1);

    // Answers are wrong a tenth as often as words that were dealt out blindly.
    let logOdds = 0;
    for (const { answer, offers } of tried) {
      for (const words of offers.filter(({ length }) => length > 0)) {
        const chance = Math.min(words.reduce((sum, word) => sum + (holders.get(word) ?? 0), 0) / tried.length, 1);
        logOdds += Math.log(words.some((word) => answer.words.has(word)) ? (0.9 + chance / 10) / chance : 0.1);
      }
    }
    const right = tried.filter(({ answer, offers }) =>
      offers.some((words) => words.length > 0 && words.every((word) => answer.words.has(word))),
    );
    const isEnough = !this.isNumbered || tried.length >= Math.min(MANY, this.answers.size);
    if (right.length === tried.length && isEnough) return right.map(({ answer }) => answer.document);
    const agreeing = tried.filter(({ answer, offers }) => offers.flat().some((word) => answer.words.has(word)));
    return logOdds > Math.log(TELLING_ODDS) ? agreeing.map(({ answer }) => answer.document) : [];
  }
}

/** Documents that a file annotates, unless all have the same one, as in a sample that only shows the format. */
class Mentioned {
  private readonly named = new Set<string>();
  private readonly places = new Set<string>();

  /** `place` is its offsets or its answer, or empty. */
  note(document: string, place: string): void {
    this.named.add(document);
    if (this.places.size < 2) this.places.add(place);
  }

  documents(): string[] {
    const isSample = this.named.size >= 3 && this.places.size === 1 && !this.places.has("");
    return isSample ? [] : [...this.named];
  }
}

/** What is judged together: one file, or all those that are each named after a document. */
export class Tally {
  readonly mentioned = new Mentioned();
  readonly words: Agreement;
  /** Apart, since a record without a word of the gold says nothing, while one with another number is a miss. */
  readonly numbers: Agreement;

  constructor(answers: Answers) {
    [this.words, this.numbers] = [new Agreement(answers), new Agreement(answers)];
  }

  documents(): string[] {
    return [this.mentioned, this.words, this.numbers].flatMap((part) => part.documents());
  }
}
