import { byFrequency } from "../frequency.ts";
import { fold } from "../text/tokens.ts";

/** A mention to link. */
export interface Query {
  document: string;
  text: string;
  /** The sentence round it; empty where there are no texts. */
  sentence: string;
}

/** A training mention with its code. */
export interface LinkedQuery extends Query {
  code: string;
}

/** Gives each mention its codes, best first, or none. */
export type Linker = (query: Query) => string[];

export const mostCandidates = 10;

export interface Term {
  /** Folded. */
  text: string;
  /** The training mentions with this text. */
  uses: LinkedQuery[];
  /** The codes that the gazetteer gives it. */
  listed: string[];
}

/** Every text that is known to stand for a code: training mentions first, then the gazetteer's terms. */
export class Lexicon {
  readonly terms: Term[] = [];
  private readonly byText = new Map<string, Term>();

  constructor(
    readonly examples: readonly LinkedQuery[],
    gazetteer: Iterable<{ code: string; term: string }>,
  ) {
    for (const example of examples) this.entry(example.text).uses.push(example);
    for (const { code, term } of gazetteer) this.entry(term).listed.push(code);
  }

  private entry(text: string): Term {
    const folded = fold(text);
    let term = this.byText.get(folded);
    if (!term) {
      term = { text: folded, uses: [], listed: [] };
      this.byText.set(folded, term);
      this.terms.push(term);
    }
    return term;
  }

  /** The codes of exactly this text, case and accents aside. */
  lookUp(text: string, heldOut?: string): string[] {
    const term = this.byText.get(fold(text));
    return term ? codesOf(term, heldOut) : [];
  }
}

/**
 * A term's codes, commonest first, as they would be had the document `heldOut` not been annotated. A term that only it
 * used goes altogether, since gazetteers are often extended with the training set's mentions.
 */
export function codesOf(term: Term, heldOut?: string): string[] {
  if (term.uses.length === 0 && term.listed.length === 1) return term.listed;
  const uses = term.uses.filter((use) => use.document !== heldOut);
  if (uses.length === 0 && term.uses.length > 0) return [];
  return byFrequency([...uses.map((use) => use.code), ...term.listed]);
}
