import { documentName, type TextFile } from "@goldrun/scoring";
import { InputError } from "../input-error.ts";
import type { Span } from "./align-tokens.ts";

export interface TaggedToken {
  text: string;
  /** Begins, is inside, ends, is a single token, or is outside. */
  position: "B" | "I" | "E" | "S" | "O";
  label?: string;
  span?: Span;
  startsSentence: boolean;
  line: number;
}

export interface TaggedDocument {
  /** The name that the file gives it, else the file's own. */
  name: string;
  named: boolean;
  file: string;
  tokens: TaggedToken[];
}

const positions = { B: "B", I: "I", M: "I", E: "E", L: "E", S: "S", U: "S", O: "O" } as const;
const tagPattern = /^(?:O|([BIMELSU])(?:[-_](.+))?)$/;
const isOffset = (cell = ""): boolean => /^\d+$/.test(cell);
const nameIn = (path: string): string => documentName(path.replace(/^.*[/\\]|\.(conll|bio|iob2?|tsv)$/gi, ""));

/** `token start end … tag`, or `token document start end … tag`. */
function place(cells: string[]): { span?: Span; document?: string } {
  const at = [2, 1].find((index) => index + 2 < cells.length && isOffset(cells[index]) && isOffset(cells[index + 1]));
  if (at === undefined) return {};
  return { span: [Number(cells[at]), Number(cells[at + 1])], document: at === 2 ? cells[1] : undefined };
}

/** A line holds a token first and its tag last. A document starts at `-DOCSTART-`, `# newdoc` or a new name. */
export function parseConll({ name: file, text }: TextFile): TaggedDocument[] {
  const documents: TaggedDocument[] = [];
  const open = (name?: string): TaggedDocument => {
    const document = {
      name: name === undefined ? nameIn(file) : documentName(name),
      named: name !== undefined,
      file,
      tokens: [],
    };
    documents.push(document);
    return document;
  };
  let current = open();
  let startsSentence = true;
  text.split(/\r\n?|\n/).forEach((written, index) => {
    const pieces = written.split(written.trim().includes("\t") ? "\t" : /\s/);
    const cells = pieces.map((piece) => piece.trim()).filter(Boolean);
    const [token = "", second] = cells;
    const newDocument = /^#\s*(?:newdoc|doc_id|document)\b(?:[^=]*=\s*(.+))?/.exec(written.trim());
    const tag = cells.length > 1 ? tagPattern.exec(cells.at(-1) ?? "") : null;
    if (!token) startsSentence = true;
    else if (token === "-DOCSTART-") current = open(second && !/^(-X-|O|-|_)$/.test(second) ? second : undefined);
    else if (newDocument) current = open(newDocument[1]);
    else if (!tag) {
      // A comment, or the tag of a token that is only white space.
      if (token.startsWith("#") && (!cells.at(-1)?.includes("-") || written.includes("="))) return;
      if (cells.length === 1 && /^\s/.test(written) && tagPattern.test(token)) return;
      throw new InputError(
        `${file}:${index + 1}: "${written.slice(0, 80)}" does not end in a tag. ` +
          "Each line holds a token first and a tag such as O, B-LABEL or I-LABEL last, with tabs or spaces between.",
      );
    } else if (!/^#\s*\w+ = /.test(written)) {
      const { span, document } = place(cells);
      if (document !== undefined && documentName(document) !== current.name) current = open(document);
      const position = positions[(tag[1] ?? "O") as keyof typeof positions];
      current.tokens.push({ text: token, position, label: tag[2], span, startsSentence, line: index + 1 });
      startsSentence = false;
    }
  });
  return documents.filter((document) => document.tokens.length > 0);
}
