import type { Element } from 'domhandler';
import { all, attribute, child, childrenOf, isOn, nameOf, textOf } from './xml';

const OPERATORS: Record<string, string> = {
  '∑': 'sum',
  '∏': 'prod',
  '∐': 'coprod',
  '∫': 'int',
  '∬': 'iint',
  '∭': 'iiint',
  '∮': 'oint',
  '⋃': 'bigcup',
  '⋂': 'bigcap',
};
const ACCENTS: Record<string, string> = {
  '\u0300': 'grave',
  '\u0301': 'acute',
  '\u0302': 'hat',
  '\u0303': 'tilde',
  '\u0304': 'bar',
  '\u0305': 'bar',
  '\u0306': 'breve',
  '\u0307': 'dot',
  '\u0308': 'ddot',
  '\u030C': 'check',
  '\u20D7': 'vec',
};
const ALPHABETS: Record<string, string> = {
  'double-struck': 'mathbb',
  script: 'mathcal',
  fraktur: 'mathfrak',
};
const SPECIAL: Record<string, string> = { '\\': '\\backslash ', '^': '\\^{}', '~': '\\sim ' };

/** PowerPoint stores a variable as a letter of Unicode's italic alphabet. */
function literal(text: string): string {
  return text
    .replace(/[\u{1D434}-\u{1D467}\u{1D6E2}-\u{1D71B}ℎ]/gu, (letter) => letter.normalize('NFKC'))
    .replace(/[\\^~{}%#$_&]/g, (sign) => SPECIAL[sign] ?? `\\${sign}`);
}

function runOf(run: Element): string {
  const text = literal(childrenOf(run, 't').map(textOf).join(''));
  if (isOn(all(run, 'nor')[0])) return `\\text{${text}}`;
  const alphabet = ALPHABETS[attribute(all(run, 'scr')[0]) ?? ''];
  return alphabet ? `\\${alphabet}{${text}}` : text;
}

const contentOf = (parent: Element | undefined): string => childrenOf(parent).map(texOf).join('');

function texOf(node: Element): string {
  const name = nameOf(node);
  const setting = (key: string): Element | undefined => child(node, `${name}Pr`, key);
  const part = (key: string): string => contentOf(child(node, key));
  const script = (sign: string, key: string): string => part(key).replace(/^.+$/s, `${sign}{$&}`);
  const scripts = (): string => script('_', 'sub') + script('^', 'sup');
  const cells = (row: Element, between: string): string => childrenOf(row, 'e').map(contentOf).join(between);
  switch (name) {
    case 'r':
      return runOf(node);
    case 'del':
      return `\\cancel{${contentOf(node)}}`;
    case 'f':
      return attribute(setting('type')) === 'noBar'
        ? `{${part('num')} \\atop ${part('den')}}`
        : `\\frac{${part('num')}}{${part('den')}}`;
    case 'sSub':
    case 'sSup':
    case 'sSubSup':
      return part('e').replace(/^[^]{2,}$/u, '{$&}') + scripts();
    case 'sPre':
      return `{}${scripts()}${part('e')}`;
    case 'rad':
      return `\\sqrt${part('deg').replace(/^.+$/s, '[$&]')}{${part('e')}}`;
    case 'nary': {
      const sign = attribute(setting('chr')) ?? '∫';
      return `${OPERATORS[sign] ? `\\${OPERATORS[sign]}` : sign}${scripts()} ${part('e')}`;
    }
    case 'd': {
      const sign = (key: string, usual: string): string => literal(attribute(setting(key)) ?? usual);
      return `\\left${sign('begChr', '(') || '.'}${cells(node, sign('sepChr', '|'))}\\right${sign('endChr', ')') || '.'}`;
    }
    case 'func':
      return `${part('fName').replace(/[a-z]{2,}/i, (word, at: number, whole: string) => (whole[at - 1] === '\\' ? word : `\\operatorname{${word}}`))}{${part('e')}}`;
    case 'limLow':
      return `{${part('e')}}${script('_', 'lim')}`;
    case 'limUpp':
      return `\\overset{${part('lim')}}{${part('e')}}`;
    case 'acc': {
      const sign = attribute(setting('chr')) ?? '\u0302';
      return `\\${ACCENTS[sign] ?? `overset{${sign}}`}{${part('e')}}`;
    }
    case 'bar':
      return `\\${attribute(setting('pos')) === 'top' ? 'over' : 'under'}line{${part('e')}}`;
    case 'groupChr': {
      const side = attribute(setting('pos')) === 'top' ? 'over' : 'under';
      const sign = attribute(setting('chr')) ?? '⏟';
      return `\\${side}${'⏟⏞'.includes(sign) ? 'brace' : `set{${sign}}`}{${part('e')}}`;
    }
    case 'borderBox':
      return `\\boxed{${part('e')}}`;
    case 'm':
      return `\\begin{matrix}${childrenOf(node, 'mr')
        .map((row) => cells(row, ' & '))
        .join(' \\\\ ')}\\end{matrix}`;
    case 'eqArr':
      return `\\begin{aligned}${cells(node, ' \\\\ ').replaceAll('\\&', '&')}\\end{aligned}`;
    default:
      return name.endsWith('Pr') ? '' : contentOf(node);
  }
}

/** An `oMath` of Word or PowerPoint, as TeX between `\(` and `\)`. */
export function equationOf(math: Element): string {
  const tex = contentOf(math).trim();
  return tex && `\\(${tex}\\)`;
}
