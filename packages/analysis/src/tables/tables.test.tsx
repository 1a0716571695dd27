import { renderToString } from "preact-render-to-string";
import { describe, expect, test } from "vitest";
import { TableView } from "./html.tsx";
import { emphasisAmong, formatNumber, type Table, toCsv, toLatex, toMarkdown, toTerminal } from "./index.ts";
import { latexText } from "./latex-text.ts";

const results: Table = {
  caption: "Results",
  columns: [
    { header: "Team", namesRow: true },
    { header: "F1", format: "score", group: "Strict", href: "?sort=f1", sorted: "descending" },
    { header: "Interval", format: { decimals: 3 }, group: "Strict" },
  ],
  rows: [
    { cells: [{ value: "R&D_50% <b>", star: true }, { value: 0.85714, emphasis: "best" }, [0.8, 0.9]] },
    { cells: ["lookup", 0.5, null], mark: "baseline" },
  ],
  notes: ["* Late."],
};
const holding = (...values: string[]): Table => ({
  caption: "",
  columns: [{ header: "Text" }],
  rows: values.map((value) => ({ cells: [value] })),
});

test("the best and the second are set apart, unless all are alike or they have no points", () => {
  expect([0.5].map(emphasisAmong([0.5, 0.5]))).toEqual([undefined]);
  expect([0.5, 0].map(emphasisAmong([0.5, 0]))).toEqual(["best", undefined]);
  expect([0.9, 0.7, 0.5].map(emphasisAmong([0.9, 0.9, 0.7, 0.5]))).toEqual(["best", "second", undefined]);
});

test("numbers are printed for people", () => {
  expect([1556, 0.85714, -0.000001].map((value) => formatNumber(value))).toEqual(["1,556", "0.85714", "0.00000"]);
  expect([0.0004, 0.04999, 0.05].map((p) => formatNumber(p, "p"))).toEqual(["<0.001", "<0.05", "0.050"]);
  expect(formatNumber(0.857, "percent")).toBe("85.7%");
  expect(formatNumber(20015.11, { decimals: 1 })).toBe("20,015.1");
});

describe("in a terminal", () => {
  test("columns line up under their group", () => {
    expect(toTerminal(results, { color: false }).split("\n")).toEqual([
      "Results",
      "                     Strict",
      "Team               F1     Interval",
      "────────────  ───────  ───────────",
      "R&D_50% <b>*  0.85714  0.800–0.900",
      "lookup        0.50000            –",
      "* Late.",
      "",
    ]);
  });

  test("the only escape sequences are the table's own, and only with colour", () => {
    expect(toTerminal(holding("a\x1b[2J\x9b\u202e\nb"), { color: false })).toContain("a\ufffd[2J\ufffd\ufffd b");
    expect(toTerminal(results, { color: true })).toContain("\x1b[1m0.85714\x1b[0m");
  });
});

describe("as CSV", () => {
  test("numbers are unrounded, and ranges and stars get columns", () => {
    expect(toCsv(results)).toBe(
      "\ufeffTeam,Strict F1,Strict Interval from,Strict Interval to,Starred\r\n" +
        "R&D_50% <b>,0.85714,0.8,0.9,yes\r\nlookup,0.5,,,no\r\n",
    );
  });

  test("text never becomes a formula", () => {
    const lines = toCsv(holding("=1+1", " @SUM(A1)", 'a;"b"')).split("\r\n");
    expect(lines.slice(1, 4)).toEqual(["'=1+1", "' @SUM(A1)", '"a;""b"""']);
  });
});

test("in Markdown, text stays text", () => {
  expect(toMarkdown(results)).toContain("| R\\&D\\_50% \\<b\\>\\* | **0.85714** | 0.800–0.900 |");
  expect(toMarkdown(holding("a|b\n[c](d)"))).toContain("| a\\|b \\[c\\](d) |");
});

describe("in LaTeX", () => {
  test("text stays text", () => {
    expect(toLatex(results)).toContain(
      "R\\&D\\_50\\% \\textless{}b\\textgreater{}{*} & \\textbf{0.85714} & 0.800–0.900 \\\\",
    );
    expect(latexText("\\input{x}^^5c--")).toBe(
      "\\textbackslash{}input\\{x\\}\\textasciicircum{}\\textasciicircum{}5c-{}-",
    );
  });

  test("a letter that pdflatex lacks is replaced by one that it has", () => {
    expect(latexText("Nguyễn β 中 Ła")).toBe("Nguyen $\\beta$ {[}U+4E2D{]} Ła");
  });

  test("a long table breaks across pages", () => {
    expect(toLatex(holding(...Array(41).fill("x")))).toContain("\\begin{longtable}");
  });
});

describe("as HTML", () => {
  test("it has headers for screen readers, and no inline style", () => {
    const html = renderToString(<TableView table={results} />);
    expect(html).toContain('<th scope="row" class="align-left">R&amp;D_50% &lt;b>');
    expect(html).toContain('aria-sort="descending"><a href="?sort=f1">F1</a>');
    expect(html).not.toContain("style");
  });

  test("a cell may hold the page's own element, but no link that runs a script", () => {
    const cells = [{ value: "x", href: " java\nscript:alert(1)", element: <button type="button">Go</button> }];
    const html = renderToString(<TableView table={{ ...holding(), rows: [{ cells }] }} />);
    expect(html).toContain('<td class="align-left"><button type="button">Go</button></td>');
  });
});
