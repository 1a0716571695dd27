/** Gives each distinct string a small number. The empty string is always 0. */
export class Names {
  readonly all: string[] = [""];
  private readonly ids = new Map<string, number>([["", 0]]);

  idOf(name: string): number {
    let id = this.ids.get(name);
    if (id === undefined) {
      id = this.all.push(name) - 1;
      this.ids.set(name, id);
    }
    return id;
  }

  find(name: string): number | undefined {
    return this.ids.get(name);
  }

  /** Numbers more names after these, and leaves these as they are. */
  extension(): (name: string) => number {
    const more = new Names();
    return (name) => this.find(name) ?? this.all.length + more.idOf(name);
  }
}

/** A document's name, less `.txt` and `.ann`. */
export function documentName(spelling: string): string {
  return composed(spelling.trim().replace(/(?:\.txt|\.ann){1,2}$/i, ""));
}

/** Trimmed, and with each accent joined to its letter: macOS and some editors keep the two apart. */
export function composed(spelling: string): string {
  const name = spelling.trim();
  return /[\u0300-\uffff]/.test(name) ? name.normalize("NFC") : name;
}

/** By UTF-16 unit, so that the order is the same in every locale. */
export function byName(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
