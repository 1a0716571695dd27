/** A text that is cut by code point, as offsets count. Make one for each document, not for each mention. */
export class CodePointText {
  readonly text: string;
  /** In code points. */
  readonly length: number;
  /** Where each code point starts. Undefined where each is one UTF-16 unit, as in most texts. */
  private readonly starts: Uint32Array | undefined;

  constructor(text: string) {
    this.text = text;
    this.length = text.length;
    if (!/[\ud800-\udbff]/.test(text)) return;
    const starts = new Uint32Array(text.length + 1);
    let length = 0;
    for (const character of text) starts[length + 1] = (starts[length++] as number) + character.length;
    this.starts = starts.subarray(0, length + 1);
    this.length = length;
  }

  slice(start: number, end: number): string {
    return this.text.slice(this.unitAt(start), this.unitAt(end));
  }

  private unitAt(offset: number): number {
    const within = Math.max(0, Math.min(offset, this.length));
    return this.starts ? (this.starts[within] as number) : within;
  }
}
