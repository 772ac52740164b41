import type { Element, ParentNode } from 'domhandler';
import { escapeText } from '@/core/documents/inline';
import { formatNumber, type Block } from '@/core/documents/lists';
import { asDrawn } from '@/core/documents/office/symbols';
import { all, attribute, child, childrenOf, first, isOn } from '@/core/documents/office/xml';
import { inherited } from './styles';

const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** Counts a paragraph, given with its styles, and returns the label that Word shows before it. */
export type Numbering = (holders: Element[]) => Block['item'];

interface List {
  /** Lists that have one definition count together, unless one says where it starts. */
  counts: (number | undefined)[];
  levels: (Element | undefined)[];
  /** By level. Each is taken once, by the list's first paragraph of that level. */
  restarts: (string | undefined)[];
}

function listsOf(root: ParentNode | undefined): Map<string | undefined, List> {
  const definitions = all(root, 'abstractNum');
  const byId = new Map(definitions.map((one) => [attribute(one, 'abstractNumId'), one]));
  const counts = new Map<Element | undefined, List['counts']>(definitions.map((one) => [one, []]));
  const at = (parent: Element | undefined, name: string, level: number): Element | undefined =>
    childrenOf(parent, name).find((one) => attribute(one, 'ilvl') === String(level));
  return new Map(
    all(root, 'num').map((list) => {
      const named = byId.get(attribute(child(list, 'abstractNumId')));
      const style = attribute(child(named, 'numStyleLink'));
      const definition =
        (style && definitions.find((one) => attribute(child(one, 'styleLink')) === style)) || named;
      const overrides = LEVELS.map((level) => at(list, 'lvlOverride', level));
      return [
        attribute(list, 'numId'),
        {
          counts: counts.get(definition) ?? [],
          levels: overrides.map((override, level) => child(override, 'lvl') ?? at(definition, 'lvl', level)),
          restarts: overrides.map((override) => attribute(child(override, 'startOverride'))),
        },
      ];
    }),
  );
}

function count({ counts, levels, restarts }: List, level: number): void {
  const startOf = (at: number): number => Number(attribute(child(levels[at], 'start')) ?? 0);
  for (const at of LEVELS) {
    const last = counts[at];
    if (at < level) counts[at] = last ?? Number(restarts[at] ?? startOf(at));
    else if (at === level) counts[at] = Number(restarts[at] ?? (last === undefined ? startOf(at) : last + 1));
    else if (level < Number(attribute(child(levels[at], 'lvlRestart')) ?? at)) counts[at] = undefined;
    if (at === level || (at < level && last === undefined)) restarts[at] = undefined;
  }
}

export function numberingOf(root: ParentNode | undefined): Numbering {
  const lists = listsOf(root);
  return (holders) => {
    const list = lists.get(attribute(inherited(holders, 'pPr', 'numPr', 'numId')) ?? '');
    if (!list) return undefined;
    const styleIds = holders.map((holder) => attribute(holder, 'styleId')).filter(Boolean);
    const ofStyle = list.levels.findIndex((one) => styleIds.includes(attribute(child(one, 'pStyle'))));
    const level = Number(attribute(inherited(holders, 'pPr', 'numPr', 'ilvl')) ?? Math.max(ofStyle, 0));
    const own = list.levels[level];
    if (!own) return undefined;
    count(list, level);
    const formatAt = (at: number): string | undefined => attribute(child(list.levels[at], 'numFmt'));
    const pattern = attribute(child(own, 'lvlText')) ?? '';
    if (formatAt(level) === 'bullet') {
      const sign = asDrawn(pattern, attribute(first(own, 'rFonts'), 'ascii'));
      return { level, label: /^[☐☑☒✓✗]$/.test(sign) ? sign : '' };
    }
    const label = pattern.replace(/%([1-9])/g, (_, digit: string) => {
      const at = Number(digit) - 1;
      const format = isOn(child(own, 'isLgl')) && formatAt(at) !== 'decimalZero' ? 'decimal' : formatAt(at);
      return format === 'none' ? '' : formatNumber(list.counts[at] ?? 0, format);
    });
    return label.trim() ? { level, label: escapeText(label.trim()) } : undefined;
  };
}
