import { Buffer } from "node:buffer";
import { CodePointText } from "../code-points.ts";

/** A row whose text is not at its offsets. */
export interface Mismatch {
  document: CodePointText;
  start: number;
  end: number;
  text: string;
}

type Cut = (start: number, end: number) => string;

interface Cause {
  /** How a program with this fault would cut a mention out of the document. */
  cutter(document: CodePointText): Cut;
  advice: string;
}

function inRewritten(rewrite: (text: string) => string): Cause["cutter"] {
  return ({ text }) => {
    const rewritten = new CodePointText(rewrite(text));
    return (start, end) => rewritten.slice(start, end);
  };
}

/** The more particular causes come first, and win a tie. */
const causes: Cause[] = [
  {
    cutter: ({ text }) => {
      const bytes = Buffer.from(text);
      return (start, end) => bytes.toString("utf8", start, end);
    },
    advice: "the offsets count bytes of UTF-8. Count characters: decode each text before you look for mentions.",
  },
  {
    cutter: ({ text }) => text.slice.bind(text),
    advice: "the offsets count UTF-16 units, as Java and JavaScript do. Count code points: an emoji is one, not two.",
  },
  {
    cutter: inRewritten((text) => text.replaceAll("\r\n", "\n")),
    advice:
      'the line ends were translated: a carriage return in a text counts as a character. In Python, open the texts with newline="".',
  },
  {
    cutter: inRewritten((text) => text.replace(/\r?\n/g, "\r\n")),
    advice:
      "the line ends were translated: your copy of the texts has gained carriage returns, perhaps from git on Windows. Use the texts as released.",
  },
  {
    cutter: inRewritten((text) => text.replace(/^\ufeff/, "")),
    advice:
      'the byte-order mark at the start of a text was dropped, but it counts. In Python, use "utf-8", not "utf-8-sig".',
  },
  {
    // Before the next, which fits these rows too wherever a space precedes the mention.
    cutter: (document) => (start, end) => document.slice(start + 1, end + 1),
    advice: "the offsets are one too small. Add 1 to each start and each end.",
  },
  {
    cutter: (document) => (start, end) => document.slice(start, end + 1),
    advice: "the ends are inclusive. An end is the position after the last character: add 1 to each end.",
  },
  {
    cutter: (document) => (start, end) => document.slice(start - 1, end - 1),
    advice: "the offsets count from 1. Count from 0: take 1 from each start and each end.",
  },
  {
    cutter: (document) => (start, end) => document.slice(start - 1, end),
    advice: "the offsets count from 1, with inclusive ends. Take 1 from each start, and leave the ends as they are.",
  },
  ...["NFC", "NFD"].map((form) => ({
    cutter: inRewritten((text) => text.normalize(form)),
    advice: `the texts were normalised to ${form}, which changes how many characters an accent takes. Count in the texts as released.`,
  })),
  {
    cutter: inRewritten((text) => text.toLowerCase()),
    advice: "the offsets are right, but the texts are in lower case. Copy each mention's text from the document.",
  },
];

/** What to do about the cause that explains most of the mismatches, if there is one. */
export function likelyCause(mismatches: Mismatch[]): string {
  const explained = causes.map(({ cutter }) => {
    const cuts = new Map<CodePointText, Cut>();
    return mismatches.filter(({ document, start, end, text }) => {
      const cut = cuts.get(document) ?? cutter(document);
      cuts.set(document, cut);
      return isSameText(cut(start, end), text);
    }).length;
  });
  const most = Math.max(...explained);
  if (most * 2 > mismatches.length) return `The likely cause: ${(causes[explained.indexOf(most)] as Cause).advice}`;
  return "Offsets count characters from 0, start included and end excluded, in the whole document exactly as released. Check that yours do not count within a sentence, or in a text that was cleaned or tokenised.";
}

/** White space aside, and quotes too: a cell's own cannot always be told from those around it. */
export function isSameText(found: string, written: string): boolean {
  if (found === written) return true;
  // Spares a row that spans a whole document a pass over that document.
  if (found.length > 4 * written.length + 200) return false;
  const bare = (text: string): string => text.replace(/[\s"]+/g, "").normalize("NFC");
  return bare(found) === bare(written);
}
