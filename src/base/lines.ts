/**
 * The lines of a text, kept as the places where they start. A string for each line of a large file would take
 * several times the memory of the file.
 */
export class Lines {
  private readonly starts = [0];

  /** `ending` must be global. A final line ending starts no new line. */
  constructor(
    private readonly text: string,
    ending = /\r\n|\r|\n/g,
  ) {
    while (ending.test(text)) this.starts.push(ending.lastIndex);
    if (this.starts.at(-1) !== text.length) this.starts.push(text.length);
  }

  get count(): number {
    return this.starts.length - 1;
  }

  /** The text of the lines from index `from` up to `to`, with their endings. */
  slice(from: number, to = this.count): string {
    const { text, starts } = this;
    return text.slice(starts[from] ?? text.length, starts[to] ?? text.length);
  }
}
