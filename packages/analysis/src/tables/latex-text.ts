import { plainText } from "./plain-text.ts";

const greek = (letters: string, names: string): [string, string][] =>
  names.split(" ").map((name, index) => [letters.charAt(index), `$\\${name}$`]);

const commands = new Map<string, string>([
  ...[..."&%$#_{}"].map((character): [string, string] => [character, `\\${character}`]),
  // After a row's `\\`, a bare bracket or star would be read as its argument.
  ...[..."[]*"].map((character): [string, string] => [character, `{${character}}`]),
  ...Object.entries({
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
    "|": "\\textbar{}",
    '"': "\\textquotedbl{}",
    "`": "\\textasciigrave{}",
    "−": "$-$",
    "≤": "$\\leq$",
    "≥": "$\\geq$",
    "→": "$\\rightarrow$",
  }),
  ...greek("αβγδεζηθικλμ", "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu"),
  ...greek("νξπρςστυφχψω", "nu xi pi rho varsigma sigma tau upsilon phi chi psi omega"),
  ...greek("ΓΔΘΛΞΠΣΥΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"),
]);

/** What pdflatex sets from UTF-8 with the T1 font encoding. */
const settable =
  /[ -~\u00a0-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e\u0218-\u021b–—‘’“”„†‡•…‰€™]/u;

function character(one: string): string {
  const command = commands.get(one);
  if (command) return command;
  if (settable.test(one)) return one;
  const bare = one.normalize("NFKD").replace(/\p{M}/gu, "");
  if (bare !== one && [...bare].every((part) => commands.has(part) || settable.test(part))) {
    return [...bare].map(character).join("");
  }
  return `{[}U+${one.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}{]}`;
}

/**
 * Users' text as LaTeX that means only itself, and that pdflatex always accepts: a letter that its fonts lack
 * loses its accents, and failing that is printed as its code point.
 */
export function latexText(text: string): string {
  return [...plainText(text).normalize("NFC")]
    .map(character)
    .join("")
    .replace(/([-,'])(?=\1)/g, "$1{}");
}

/** A caption of these sentences, and a label to refer to it by. */
export function latexCaption([title = "", ...notes]: string[], label?: string): string {
  const text = latexText([title.replace(/(?<![.?!])$/, "."), ...notes].join(" "));
  return `\\caption{${text}}${label ? `\\label{${label.replace(/[^\w:-]+/g, "-")}}` : ""}`;
}
