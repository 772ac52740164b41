import mermaid from 'mermaid';

/** The page's own colours, which a picture cannot look up. */
const LOOKS = {
  light: { theme: 'neutral', paper: '#ffffff', series: '#5e6ad2,#3aa6a0,#dba54a,#c972a6,#c9504f,#6b7280' },
  dark: { theme: 'dark', paper: '#17181c', series: '#8b93f0,#4fb8b0,#d9b36a,#d68fba,#e58382,#9b9eab' },
} as const;

const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)/.source;

/** A bar's length is its value, so its axis must include zero. The library starts it at the smallest value. */
export function withBarsFromZero(source: string): string {
  if (!/^\s*xychart/m.test(source) || !/^\s*bar\b/m.test(source)) return source;
  const values = [...source.matchAll(/^\s*(?:bar|line)\b[^[\n]*\[([^\]]*)\]/gm)].flatMap(([, list = '']) =>
    list
      .replace(/"[^"]*"/g, '')
      .split(',')
      .map(parseFloat),
  );
  const axis = new RegExp(`^([ \\t]*y-axis\\b.*?)(?:\\s(${NUMBER})\\s*-->\\s*(${NUMBER}))?[ \\t]*$`, 'm');
  const [line, start = 'y-axis', from, to] = axis.exec(source) ?? [];
  const all = [0, ...values, Number(from), Number(to)].filter(Number.isFinite);
  const ranged = `${start} ${Math.min(...all)} --> ${Math.max(...all) || Number(Math.min(...all) === 0)}`;
  return line ? source.replace(axis, () => ranged) : `${source}\n${ranged}`;
}

export interface Drawing {
  svg: string;
  width: number;
  height: number;
}

/** With a background of its own, so that it can be read wherever it is put. */
export async function drawMermaid(source: string, look: keyof typeof LOOKS): Promise<Drawing> {
  const { theme, paper, series } = LOOKS[look];
  const slices = Object.fromEntries(series.split(',').map((colour, index) => [`pie${index + 1}`, colour]));
  mermaid.initialize({
    securityLevel: 'strict',
    theme,
    themeVariables: {
      ...slices,
      pieSectionTextColor: '#17181c',
      xyChart: { plotColorPalette: series, backgroundColor: paper },
    },
  });
  const drawing = await mermaid.render('diagram', withBarsFromZero(source));
  const [x = 0, y = 0] = /viewBox="([^"]*)"/.exec(drawing.svg)?.[1]?.split(' ') ?? [];
  const sheet = `<rect x="${x}" y="${y}" width="100%" height="100%" style="fill:${paper};stroke:none"/>`;
  return { ...drawing, svg: drawing.svg.replace(/<svg(?:[^>"]|"[^"]*")*>/, (tag) => tag + sheet) };
}
