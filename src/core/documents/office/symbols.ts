/** What the Symbol font draws for the codes from 0x20 and from 0xA0 on. */
const SYMBOL_LOW =
  ' !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼';
const SYMBOL_HIGH = '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑';

/** The signs of the picture fonts that carry a meaning in forms and lists. */
const PICTURES: Record<string, Record<number, string>> = {
  wingdings: {
    0x4a: '☺',
    0x4c: '☹',
    0x6c: '●',
    0x6e: '■',
    0x6f: '☐',
    0x71: '☐',
    0x78: '☒',
    0xa7: '▪',
    0xa8: '☐',
    0xd8: '➢',
    0xdf: '←',
    0xe0: '→',
    0xe8: '→',
    0xfb: '✗',
    0xfc: '✓',
    0xfd: '☒',
    0xfe: '☑',
  },
  'wingdings 2': { 0x4f: '✗', 0x50: '✓', 0x51: '☒', 0x52: '☑', 0x53: '☒', 0x54: '☒', 0xa3: '☐' },
};

/** Text as it looks in `font`. In Symbol an "m" is a μ, so that "5 mg" would be a thousand times too much. */
export function asDrawn(text: string, font = ''): string {
  if (!/^(symbol|wingdings( \d)?|webdings)$/i.test(font)) return text;
  return text.replace(/[!-\xFF\uF020-\uF0FF]/g, (character) => {
    const code = character.charCodeAt(0) & 0xff;
    const known = /^symbol$/i.test(font)
      ? (SYMBOL_LOW[code - 0x20] ?? SYMBOL_HIGH[code - 0xa0])
      : PICTURES[font.toLowerCase()]?.[code];
    return known ?? `(Symbol: ${font} ${code})`;
  });
}
