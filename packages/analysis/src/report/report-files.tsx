import type { TextFile } from "@goldrun/scoring";
import { figureToLatex } from "../figures/latex.ts";
import { toSvg } from "../figures/svg.tsx";
import { toCsv } from "../tables/csv.ts";
import { latexTablePackages, toLatex } from "../tables/latex.ts";
import { latexText } from "../tables/latex-text.ts";
import { markdownText, toMarkdown } from "../tables/markdown.ts";
import type { Block, ReportDocument } from "./document.ts";
import { ReportView, standalonePage } from "./report-view.tsx";
import { standaloneStyles } from "./styles.ts";

function blockFiles(block: Block): TextFile[] {
  if ("text" in block) return [];
  const { name } = block;
  if ("figure" in block) {
    return [
      { name: `figures/${name}.svg`, text: toSvg(block.figure) },
      { name: `figures/${name}.tex`, text: figureToLatex(block.figure, { label: name }) },
    ];
  }
  return [
    { name: `tables/${name}.tex`, text: toLatex(block.table, { label: name }) },
    { name: `tables/${name}.md`, text: toMarkdown(block.table) },
    { name: `tables/${name}.csv`, text: toCsv(block.whole ?? block.table) },
  ];
}

function markdown({ title, sections }: ReportDocument): string {
  const print = (block: Block): string => {
    if ("text" in block) return `${markdownText(block.text)}\n`;
    if ("table" in block) return toMarkdown(block.table);
    const caption = markdownText(block.figure.caption);
    return `![${caption}](figures/${block.name}.svg)\n\n${caption}\n`;
  };
  const parts = sections.flatMap(({ title, blocks }) => [`## ${markdownText(title)}\n`, ...blocks.map(print)]);
  return [`# ${markdownText(title)}\n`, ...parts].join("\n");
}

function latex({ title, sections }: ReportDocument): string {
  const print = (block: Block): string =>
    "text" in block
      ? `${latexText(block.text)}\n`
      : `\\input{${"table" in block ? "tables" : "figures"}/${block.name}}`;
  return [
    "\\documentclass[a4paper]{article}",
    "\\usepackage[margin=22mm]{geometry}",
    latexTablePackages,
    "\\usepackage{color}",
    "\\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}",
    "% Here each table and figure stays where it is written. In a paper they float.",
    "\\makeatletter",
    ...["table", "figure"].map(
      (kind) =>
        `\\renewenvironment{${kind}}[1][]{\\par\\bigskip\\noindent\\begin{minipage}{\\linewidth}\\def\\@captype{${kind}}}{\\end{minipage}\\par\\bigskip}`,
    ),
    "\\makeatother",
    "\\sloppy",
    `\\title{${latexText(title)}}\\author{}\\date{}`,
    "\\begin{document}",
    "\\maketitle",
    ...sections.flatMap(({ title, blocks }) => ["", `\\section{${latexText(title)}}`, ...blocks.map(print)]),
    "\\end{document}\n",
  ].join("\n");
}

/** The whole as `index.html`, `report.md` and `report.tex`, and each table and figure in files of its own. */
export function reportFiles(report: ReportDocument): TextFile[] {
  return [
    { name: "index.html", text: standalonePage(report.title, <ReportView report={report} />) },
    { name: "style.css", text: standaloneStyles },
    { name: "report.md", text: markdown(report) },
    { name: "report.tex", text: latex(report) },
    ...report.sections.flatMap((section) => section.blocks.flatMap(blockFiles)),
  ];
}
