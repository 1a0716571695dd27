/** Seeded, invented inputs, so that the benchmark needs no corpus and repeats. */
export class Inventor {
  private state: number;
  private readonly words: string[];

  constructor(seed: number) {
    this.state = seed;
    const syllables =
      "a al an ar ca ce ción co cu da de di do e en es fi gi i in is la le li lo ma me mi mo na ne ni no o os pa pe po ra re ri ro sa si ta te ti to tró ú va vi".split(
        " ",
      );
    this.words = Array.from({ length: 20_000 }, () =>
      Array.from({ length: 2 + this.below(4) }, () => syllables[this.below(syllables.length)]).join(""),
    );
  }

  /** From 0, and under 1. */
  fraction(): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return this.state / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  /** From one to `most` words, which are as unevenly frequent as real ones. */
  phrase(most: number): string {
    const word = (): string => this.words[Math.floor(this.words.length ** this.fraction()) - 1] as string;
    return Array.from({ length: 1 + this.below(most) }, word).join(" ");
  }
}
