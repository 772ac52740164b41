import type { Nodes } from 'mdast';
import { mathFromMarkdown } from 'mdast-util-math';
import { math } from 'micromark-extension-llm-math';
import type { Code, Construct, Extension, State } from 'micromark-util-types';
import type {} from 'remark-parse';
import type { Processor } from 'unified';

const [DOLLAR, BACKSLASH, SPACE] = [36, 92, 32];

/** Pandoc's rule for one dollar sign, which leaves "$12 or $30" and "$HOME/$USER" alone. `\[1\]` is a bracket. */
function isFormula(source: string, next: Code): boolean {
  if (source.startsWith('\\['))
    return /^\\\[\s|[\\^_=<>+*/]/.test(source.slice(0, -2).replace(/^\\\[(?!\s)/, ''));
  if (!/^\$(?!\$)/.test(source)) return true;
  const isFollowed = next !== null && next > 0 && /[\w{(]/.test(String.fromCharCode(next));
  // Chinese has no spaces that would tell "5$，或8$" from a formula, but no formula has its punctuation.
  return !isFollowed && /^\$[^\s，。、；](?:[^\n，。、；`]*[^\s，。、；`])?\$$/.test(source);
}

function onlyFormulas(construct: Construct): Construct {
  return {
    ...construct,
    tokenize(effects, ok, nok) {
      const check: State = (next) => {
        const token = this.events.at(-1)?.[1];
        return token && isFormula(this.sliceSerialize(token), next) ? ok(next) : nok(next);
      };
      return construct.tokenize.call(this, effects, check, nok);
    },
  };
}

/** A line of two signs and nothing else. */
const aloneOnLine: Construct = {
  partial: true,
  tokenize(effects, ok, nok) {
    let seen = 0;
    effects.enter('data');
    return function step(code): State | undefined {
      // Line endings have the codes below -2.
      if (code === null || code < -2) {
        effects.exit('data');
        return ok(code);
      }
      if (code !== SPACE && ++seen > 2) return nok(code);
      effects.consume(code);
      return step;
    };
  },
};

/** The library opens a block at any line that starts with its sign, and would swallow the text after `\[x\]`. */
function onlyAlone(construct: Construct): Construct {
  return {
    ...construct,
    tokenize(effects, ok, nok) {
      return effects.check(aloneOnLine, construct.tokenize.call(this, effects, ok, nok), nok);
    },
  };
}

function guarded(
  constructs: Extension['text'],
  guard: (construct: Construct) => Construct,
): Extension['text'] {
  return Object.fromEntries(
    [DOLLAR, BACKSLASH].map((code) => [code, guard(constructs?.[code] as Construct)]),
  );
}

const { text, flow } = math();
const SYNTAX: Extension = { text: guarded(text, onlyFormulas), flow: guarded(flow, onlyAlone) };

/** Maths as models write it: between `\(` and `\)`, `\[` and `\]`, `$$` or `$`. */
export function remarkMaths(this: Processor): void {
  const data = this.data();
  (data.micromarkExtensions ??= []).push(SYNTAX);
  (data.fromMarkdownExtensions ??= []).push(mathFromMarkdown());
}

/** Whether a formula stands on a line of its own, although it was typed inside one. */
export function isDisplayed({ position }: Nodes, source: string): boolean {
  const start = position?.start.offset ?? 0;
  return ['$$', '\\['].includes(source.slice(start, start + 2));
}
