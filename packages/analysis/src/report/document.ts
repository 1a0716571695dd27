import type { Figure } from "../figures/figure.ts";
import type { Table } from "../tables/table.ts";

/** `name` is unique in its document, and names the block's files. */
export type Block =
  /** Where `table` shows only the first rows of a list, `whole` is what its CSV holds. */
  { name: string; table: Table; whole?: Table } | { name: string; figure: Figure } | { text: string };

export interface Section {
  title: string;
  blocks: Block[];
}

/** Tables and figures under headings, as a plain value. */
export interface ReportDocument {
  title: string;
  sections: Section[];
}

/** Users' text as part of a file's name or a LaTeX label. */
export function slug(text: string): string {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (
    plain
      .replace(/[^a-z0-9]+/g, "-")
      .slice(0, 80)
      .replace(/^-|-$/g, "") || "x"
  );
}

/** Makes each block's name safe for a file, and unlike every other's. */
export function reportDocument(title: string, sections: Section[]): ReportDocument {
  const taken = new Set<string>();
  const rename = (block: Block): Block => {
    if ("text" in block) return block;
    let name = slug(block.name);
    for (let copy = 2; taken.has(name); copy++) name = `${slug(block.name)}-${copy}`;
    taken.add(name);
    return { ...block, name };
  };
  const filled = sections.filter((section) => section.blocks.length > 0);
  return { title, sections: filled.map((section) => ({ ...section, blocks: section.blocks.map(rename) })) };
}
