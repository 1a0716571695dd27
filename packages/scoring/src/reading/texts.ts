import { byName, documentName } from "../identity/names.ts";
import { defaultLimits, type Limits, tooLarge } from "../limits.ts";
import { quote, Refusal, readingInput } from "../problems.ts";
import type { Source, SourceFile, Texts } from "../values.ts";
import type { Shape } from "./columns.ts";
import { openSource } from "./entries.ts";
import { decode, Lines } from "./lines.ts";
import { readTable } from "./table.ts";
import { hasHeader, tablesIn } from "./table-files.ts";

const textsShape: Shape = { required: ["document", "text"], order: [] };

/** Reads `.txt` files, or a table of `id` and `text`. Throws `UnusableInput`. */
export function readTexts(source: Source, limits: Limits = defaultLimits): Texts {
  return readingInput("texts", () => textsIn(source, limits));
}

export function textsIn(source: Source, limits: Limits): Texts {
  const texts = new TextCollection();
  const opened = openSource(source, limits);
  const entries = opened.entries.filter(({ extension }) => extension === "txt");
  const files = opened.read(entries);
  // A table of annotations may lie among the texts, and must not be handed out as one.
  for (const [index, file] of files.entries()) {
    if (!hasHeader(file, textsShape)) texts.add(entries[index]?.base ?? "", decode(file, "document"), file.name);
  }
  if (texts.size === 0) for (const table of tablesIn(opened, textsShape)) addTable(texts, table, limits);
  if (texts.size === 0) {
    const message = "There is no text here. Expected a .txt file for each document, or a table of id and text.";
    throw new Refusal("empty", message, source.name);
  }
  return texts.sorted();
}

/** The texts that lie beside `.ann` files. */
export function textsBesideBrat(source: Source, limits: Limits): [string, string][] {
  const { entries, read } = openSource(source, limits);
  const annotated = new Set(entries.filter((entry) => entry.extension === "ann").map(({ base }) => documentName(base)));
  const beside = entries.filter(({ extension, base }) => extension === "txt" && annotated.has(documentName(base)));
  return read(beside).map((file, index) => [documentName(beside[index]?.base ?? ""), decode(file, "document")]);
}

function addTable(texts: TextCollection, table: SourceFile, limits: Limits): void {
  readTable(new Lines(table.name, decode(table), limits), textsShape, {
    row(cells, at, line) {
      if (texts.size >= limits.rows) throw tooLarge("rows", limits, table.name);
      if (at.start >= 0 && at.end >= 0) {
        const message =
          "This table has offsets, so it holds mentions. Expected whole texts, in the columns id and text.";
        throw new Refusal("unreadable", message, table.name, line);
      }
      texts.add(cells[at.document] as string, cells[at.text] ?? "", table.name, line);
    },
    overflow(line) {
      const message =
        "This row has more cells than the header, so its text may be cut short. Quote each text that holds the delimiter.";
      throw new Refusal("bad-row", message, table.name, line);
    },
    skip(line) {
      const message =
        "This line has no id and text, so the text above may be cut short. Quote each text that holds a line break.";
      throw new Refusal("bad-row", message, table.name, line);
    },
  });
}

class TextCollection {
  private readonly texts = new Map<string, string>();

  get size(): number {
    return this.texts.size;
  }

  add(spelling: string, text: string, file: string, line?: number): void {
    const name = documentName(spelling);
    if ((this.texts.get(name) ?? text) !== text) {
      throw new Refusal("duplicate", `Document ${quote(name)} has two different texts. Keep one.`, file, line);
    }
    this.texts.set(name, text);
  }

  sorted(): Texts {
    return new Map([...this.texts].sort(([a], [b]) => byName(a, b)));
  }
}
