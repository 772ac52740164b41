import { clip } from '@/base/text';

// oxlint-disable-next-line no-control-regex -- A colour code starts with the escape character.
const COLOUR = /\u001b\[[\d;]*m/g;

/** They mean nothing to the model or to a card. */
export function stripColours(text: string): string {
  return text.replace(COLOUR, '').toWellFormed();
}

/** Keeps the start and the end of what a command prints: the one says what ran, the other how it went. */
export class Output {
  private start = '';
  private end = '';
  private left = 0;

  constructor(private readonly limit: number) {}

  get truncated(): boolean {
    return this.left > 0;
  }

  get text(): string {
    const gap = this.truncated
      ? `\n[${this.left} characters left out. Filter the output, or write it to a file.]\n`
      : '';
    return stripColours(this.start + gap + this.end);
  }

  add(text: string, skipped = 0): void {
    const half = Math.floor(this.limit / 2);
    const head = this.end || skipped > 0 ? '' : clip(text, half - this.start.length);
    this.start += head;
    const rest = this.end + text.slice(head.length);
    this.end = rest.slice(-half);
    this.left += skipped + rest.length - this.end.length;
  }
}
