import type { Range, Token } from "./tokens.ts";

interface Node<T> {
  next?: Map<string, Node<T>>;
  value?: T;
}

/** Phrases by their words, to find all of them in a text in one pass. */
export class PhraseTree<T> {
  private readonly root: Node<T> = {};

  /** The phrase's value, made if the phrase is new. */
  entry(phrase: readonly Token[], create: () => T): T {
    let node = this.root;
    for (const { word } of phrase) {
      node.next ??= new Map();
      const child = node.next.get(word) ?? {};
      node.next.set(word, child);
      node = child;
    }
    node.value ??= create();
    return node.value;
  }

  /** Every occurrence, overlapping ones too, by start and then by length. */
  matches(tokens: readonly Token[]): (Range & { value: T })[] {
    const found: (Range & { value: T })[] = [];
    for (let from = 0; from < tokens.length; from++) {
      let node: Node<T> | undefined = this.root;
      for (let to = from + 1; node && to <= tokens.length; to++) {
        node = node.next?.get((tokens[to - 1] as Token).word);
        if (node?.value !== undefined) found.push({ from, to, value: node.value });
      }
    }
    return found;
  }
}
