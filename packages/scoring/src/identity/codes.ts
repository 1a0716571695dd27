const PLUS_DIGIT = "[2-9CFGHJMPQRVWX]";
/** One made of digits alone is read as a composite, unless the task says that its codes are Plus Codes. */
const PLUS_CODE = `(?=\\d{0,7}[A-Z])${PLUS_DIGIT}{2}(?:${PLUS_DIGIT}|0){6}\\+(?:${PLUS_DIGIT}{2,7})?`;
const SCIENTIFIC = "\\d(?:[.,]\\d+)?E\\+\\d{1,3}";
const PART = new RegExp(`(?:${PLUS_CODE}|${SCIENTIFIC})(?=\\s*(?:[+|]|$))|[^+|\\s][^+|]*`, "g");
const DAMAGED = new RegExp(`^${SCIENTIFIC}$`);

/** The distinct codes in a cell, in capitals and sorted: `b|a` and `A+B` are both A and B. */
export function codeParts(cell: string): string[] {
  const code = cell.toUpperCase();
  if (!code.includes("+") && !code.includes("|")) return code.trim() === "" ? [] : [withoutFraction(code)];
  return [...new Set((code.match(PART) ?? [code]).map(withoutFraction))].sort();
}

/** Equal for two cells just when they hold the same code, or the same set of codes. */
export function codeKey(cell: string): string {
  return codeParts(cell).join("|");
}

/** A spreadsheet writes 22253000 as 22253000.0, but 250.0 is a real code. */
function withoutFraction(part: string): string {
  const code = part.trim();
  return /^\d{6,}[.,]0$/.test(code) ? code.slice(0, -2) : code;
}

/** A long code that a spreadsheet turned into 1.47E+016. */
export function hasLostDigits(cell: string): boolean {
  return /e\+/i.test(cell) && codeParts(cell).some((part) => DAMAGED.test(part));
}

/** The part of a Plus Code before its `+`: a square of about 275 m. */
export function plusCodeArea(cell: string): string {
  return (cell.split("+", 1)[0] as string).trim().toUpperCase();
}
