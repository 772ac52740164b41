const ROMAN = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});

function roman(number: number): string {
  let [text, left] = ['', number];
  for (const [letters, value] of ROMAN) for (; left >= value; left -= value) text += letters;
  return text;
}

/** After Z, Office goes on with AA and BB. */
function letters(number: number): string {
  return String.fromCharCode(65 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
}

function chinese(number: number, digits: string, units: string): string {
  return Array.from(String(number), (digit, at) =>
    digit === '0' ? '零' : `${digits[Number(digit) - 1]}${units[String(number).length - at - 2] ?? ''}`,
  )
    .join('')
    .replace(/零+/g, '零')
    .replace(/零$/, '')
    .replace(/^一十/, '十');
}

const ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
const counting = (number: number): string => chinese(number, '一二三四五六七八九', '十百千');
const nthOf = (signs: string) => (number: number) => signs[number - 1] ?? String(number);

/** By Word's names for them. */
const FORMATS: Record<string, (number: number) => string> = {
  none: () => '',
  decimalZero: (number) => String(number).padStart(2, '0'),
  upperRoman: roman,
  lowerRoman: (number) => roman(number).toLowerCase(),
  upperLetter: letters,
  lowerLetter: (number) => letters(number).toLowerCase(),
  ordinal: (number) =>
    `${number}${ENDINGS[new Intl.PluralRules('en', { type: 'ordinal' }).select(number)] ?? 'th'}`,
  chineseCounting: counting,
  chineseCountingThousand: counting,
  japaneseCounting: counting,
  taiwaneseCounting: counting,
  taiwaneseCountingThousand: counting,
  chineseLegalSimplified: (number) => chinese(number, '壹贰叁肆伍陆柒捌玖', '拾佰仟'),
  ideographTraditional: nthOf('甲乙丙丁戊己庚辛壬癸'),
  ideographZodiac: nthOf('子丑寅卯辰巳午未申酉戌亥'),
  decimalEnclosedCircle: nthOf('①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳'),
  decimalEnclosedCircleChinese: nthOf('①②③④⑤⑥⑦⑧⑨⑩'),
  russianLower: nthOf('абвгдежзиклмнопрстуфхцчшщыэюя'),
  russianUpper: nthOf('АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ'),
};

/** A number of a list. One in a format that is not known keeps its value, in digits. */
export function formatNumber(number: number, format = 'decimal'): string {
  const write = Object.hasOwn(FORMATS, format) && number > 0 && number < 10_000 ? FORMATS[format] : undefined;
  return write ? write(number) : String(number);
}

export interface Block {
  text: string;
  /** Set for an item of a list. A bullet has no label. */
  item?: { level: number; label: string };
}

/** Items keep the labels that the document shows. One that Markdown cannot count with follows a bullet. */
export function joinBlocks(blocks: Block[]): string {
  let open: { level: number; width: number }[] = [];
  let markdown = '';
  for (const { text, item } of blocks) {
    if (!text.trim() && !item?.label) continue;
    if (markdown) markdown += item && open.length > 0 ? '\n' : '\n\n';
    open = item ? open.filter(({ level }) => level < item.level) : [];
    if (!item) {
      markdown += text.trimEnd();
      continue;
    }
    const counts = /^\d{1,9}[.)]$/.test(item.label);
    const sign = counts ? `${item.label} ` : '- ';
    const indent = ' '.repeat(open.reduce((sum, { width }) => sum + width, 0));
    const content = `${counts ? '' : item.label} ${text.trim()}`.trim();
    markdown += indent + sign + content.replaceAll('\n', `\n${indent}${' '.repeat(sign.length)}`);
    open.push({ level: item.level, width: sign.length });
  }
  return markdown;
}
