import { type Choice, trainChooser } from "../learning/chooser.ts";
import { seededRandom, shuffled } from "../learning/random.ts";
import type { Progress } from "../progress.ts";
import type { CandidateGenerator } from "./candidates.ts";
import { examinerOf, type Proposal } from "./code-evidence.ts";
import { codesOf, type Lexicon, type Linker, mostCandidates, type Term } from "./lexicon.ts";

const termsPerGenerator = 40;
const mostProposals = 16;
const mostExamples = 5000;
const rankerSettings = { epochs: 6, factRate: 0.2, networks: 2 };
/** With fewer examples than this a ranker learns less than the generators' own order knows. */
const fewestExamples = 50;

/** Pools the generators' candidates by code, likest first. */
function proposerOf(
  lexicon: Lexicon,
  generators: readonly CandidateGenerator[],
): (text: string, heldOut?: string) => Proposal[] {
  const texts = lexicon.terms.map((term) => term.text);
  const searches = generators.map((generator) => generator(texts));
  const likeness = ({ similarities }: Proposal): number => similarities.reduce((sum, value) => sum + value, 0);
  return (text, heldOut) => {
    const pool = new Map<string, Proposal>();
    for (const [generator, search] of searches.entries()) {
      for (const { term: index, similarity } of search(text, termsPerGenerator)) {
        const term = lexicon.terms[index] as Term;
        for (const code of codesOf(term, heldOut)) {
          const proposal = pool.get(code) ?? {
            code,
            terms: [],
            similarities: searches.map(() => 0),
            votes: searches.map(() => 0),
          };
          pool.set(code, proposal);
          if (!proposal.terms.includes(term)) proposal.terms.push(term);
          proposal.similarities[generator] = Math.max(proposal.similarities[generator] ?? 0, similarity);
          proposal.votes[generator] = (proposal.votes[generator] ?? 0) + similarity ** 3;
        }
      }
    }
    return [...pool.values()].sort((a, b) => likeness(b) - likeness(a)).slice(0, mostProposals);
  };
}

/**
 * The look-up first, then a ranker over pooled candidates. The ranker learns from each training mention as it would
 * look from the other documents alone, so it meets new wordings and rare codes as often as it will in use.
 */
export function hybridLinker(lexicon: Lexicon, generators: readonly CandidateGenerator[], progress: Progress): Linker {
  progress(0, "Indexing terms");
  const propose = proposerOf(lexicon, generators);
  const examiner = examinerOf(lexicon);
  const novel = lexicon.examples.filter(({ text, document }) => lexicon.lookUp(text, document).length === 0);
  const examples = shuffled(novel, seededRandom(0)).slice(0, mostExamples);
  const choices: Choice[] = [];
  for (const [index, example] of examples.entries()) {
    progress(0.1 + (0.7 * index) / examples.length, "Gathering the ranker's examples");
    const proposals = propose(example.text, example.document);
    const answer = proposals.findIndex(({ code }) => code === example.code);
    if (answer >= 0) choices.push({ options: examiner(example.document)(example, proposals), answer });
  }
  progress(0.8, "Training the ranker");
  const rank = choices.length < fewestExamples ? undefined : trainChooser(choices, rankerSettings);
  const examine = examiner();

  return (query) => {
    const proposals = propose(query.text);
    const beliefs = rank?.(examine(query, proposals)) ?? [];
    const ranked = proposals
      .map(({ code }, i) => ({ code, belief: beliefs[i] ?? 0 }))
      .sort((a, b) => b.belief - a.belief);
    return [...new Set([...lexicon.lookUp(query.text), ...ranked.map(({ code }) => code)])].slice(0, mostCandidates);
  };
}
