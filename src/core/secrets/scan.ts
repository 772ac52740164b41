import { PLACEHOLDER_PREFIX } from './placeholders';
import { MIN_TOKEN_LENGTH } from './records';

/** For each of secretlint's rules that we run, something that all its matches contain. */
export const RULE_HINTS = {
  '1password': 'ops_ey',
  anthropic: 'sk-',
  aws: 'A(?:3T|KIA|GPA|IDA|ROA|IPA|NPA|NVA|SIA)|(?:ccess|CCESS)_?[kK]',
  basicauth: '://[^\\s/:@]{1,256}:[^\\s/@]{1,256}@',
  'database-connection-string': '://[^\\s/:@]{1,256}:[^\\s/@]{1,256}@',
  databricks: 'dapi',
  docker: 'dckr_pat_',
  figma: 'figd_',
  github: 'gh[pousr]_|github_pat_',
  gitlab: 'glpat-',
  grafana: 'glc_|glsa_',
  groq: 'gsk_',
  'hashicorp-vault': 'hv[sbr]\\.',
  huggingface: 'hf_',
  linear: 'lin_api_',
  notion: 'ntn_',
  npm: 'npm_',
  openai: 'sk-',
  sendgrid: 'SG\\.',
  shopify: 'shp[pcas]',
  slack: 'xox|xapp-|hooks\\.slack',
  vercel: 'vc[piark]_',
};

/** The same for our own rules. */
const OWN_HINTS = [
  'k_live_|whsec_|AIza|GOCSPX-|xai-|pypi-|AccountKey=|Bearer |Basic ',
  '(?:[kK]ey|KEY|[tT]oken|TOKEN|[sS]ecret|SECRET|[pP]ass(?:word|wd|phrase)?|PASS(?:WORD|WD|PHRASE)?|_auth)\\\\?["\'\\]]{0,2}[ \\t]{0,40}[:=>]',
];

const HINT = new RegExp([...new Set([...Object.values(RULE_HINTS), ...OWN_HINTS])].join('|'), 'g');
const LINE_REACH = 4096;

/** Leaves out the word that a part of a long line ends in, which would pass for a shorter token. */
function wholeWords(part: string): string {
  if (part.length < 2 * LINE_REACH) return part;
  let end = part.length;
  while (end > LINE_REACH && /[\w+/=.-]/.test(part.charAt(end - 1))) end--;
  return part.slice(0, end);
}

/** The parts of `text` that may hold a token. Most text has none, and no rule has to look at it. */
function suspectLines(text: string): string {
  const lines: string[] = [];
  let reached = 0;
  for (const { index } of text.matchAll(HINT)) {
    if (index < reached) continue;
    const before = text.slice(Math.max(index - 80, 0), index);
    const after = text.slice(index, index + 2 * LINE_REACH);
    const end = after.indexOf('\n');
    lines.push(
      before.slice(before.lastIndexOf('\n') + 1) + (end < 0 ? wholeWords(after) : after.slice(0, end)),
    );
    // Parts of a long line overlap, so that a token which one of them cuts is whole in the next.
    reached = index + (end < 0 ? LINE_REACH : end);
  }
  // Rules want no letter before a token, but Chinese has no spaces, and the n of an escaped line end is no letter.
  return lines.join('\n').replace(/[^\n -~]|\\[nrt]/g, ' ');
}

/** Each line of a key is a token of its own. So lines keep their numbers, and part of a key is known too. */
function privateKeyLines(text: string): string[] {
  if (!text.includes('PRIVATE KEY')) return [];
  const blocks = text.matchAll(
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:[^-]|-(?!----)){40,20000})-----END/g,
  );
  return [...blocks].flatMap(([, body = '']) => {
    const runs = body.replace(/\\[nr]/g, ' ').match(/[A-Za-z\d+/]{12,}={0,2}/g) ?? [];
    return runs.some((run) => run.length >= 60) ? runs : [];
  });
}

const DUMMY = /x{8}|0{16}|example|placeholder|dummy|redacted|change_?me|your[_-]/i;

/**
 * The secrets in a text. With `byName`, also random values that are assigned to a name such as `api_token`.
 * That suits files. It does not suit a service's answer, whose tokens may be for the model to pass back.
 */
export async function findTokens(text: string, { byName }: { byName: boolean }): Promise<string[]> {
  const lines = suspectLines(text);
  const found = lines ? (await import('./rules')).matchRules(lines, byName) : [];
  return [...found.filter((token) => !DUMMY.test(token)), ...privateKeyLines(text)].filter(
    (token) => token.length >= MIN_TOKEN_LENGTH && !token.includes(PLACEHOLDER_PREFIX),
  );
}
