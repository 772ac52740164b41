import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { MIN_TOKEN_LENGTH } from './records';
import { RULE_HINTS } from './scan';

interface Report {
  message: { id: string; values: Record<string, string> };
  range: [number, number];
}

/** As much of secretlint's interface as its rules use. Its own runner keeps a timing of every call for good. */
interface Rule {
  meta: { id: string };
  create: (context: object, options: object) => { file: (source: { content: string }) => void };
}

const USED = (rules as unknown as Rule[]).filter(({ meta }) =>
  Object.hasOwn(RULE_HINTS, meta.id.replace('@secretlint/secretlint-rule-', '')),
);

/** Of a URL only the password is secret. A short one takes its neighbours along, or it would match all over. */
function passwordOf(url: string): string[] {
  const [, whole = '', user, password = '', host = ''] = /:\/\/(([^:/]*):([^@/]+)@([\w.-]*))/.exec(url) ?? [];
  const isStock =
    password === user || /^(pass(word|wd)?|secret|test|root|admin|postgres)\d*$|^[<[*]/i.test(password);
  if (isStock || /(^|\.)example\.\w+$/.test(host)) return [];
  return [password.length >= MIN_TOKEN_LENGTH && /\d/.test(password) ? password : whole];
}

function bySecretlint(content: string): string[] {
  const tokens: string[] = [];
  const context = {
    createTranslator: () => (id: string, values: object) => ({ id, values }),
    report({ message: { id, values }, range }: Report) {
      // This rule's range starts at the name, and so misses the end of the key.
      const match = id === 'AWSSecretAccessKey' ? (values.KEY ?? '') : content.slice(...range);
      if (id !== 'AWSAccountID') tokens.push(...(/:\/\/.*@/.test(match) ? passwordOf(match) : [match]));
    },
  };
  for (const rule of USED) rule.create(context, { enableIDScanRule: true }).file({ content });
  return tokens;
}

/** Words and identifiers seldom go back and forth between letters and digits, or change case this often. */
function looksRandom(value: string): boolean {
  const switches = value.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0;
  const humps = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  return switches >= 3 || (value.length >= 20 && humps + switches >= value.length / 5);
}

/** Vendors and headers that secretlint has no rule for. */
const PREFIXED =
  /(?<![\w-])(?:sk-|xai-|pypi-|[sr]k_live_|whsec_|AIza|GOCSPX-)[\w-]{20,512}|(?<=AccountKey=)[\w+/]{40,200}=*/g;
const HEADER = /(?<=\b(?:Bearer|Basic) )[\w.+/~-]{20,2048}=*/g;

const NAME =
  /(?:token|secret|pass(?:word|wd|phrase)|_pass|_auth|(?:api|app|access|secret|private|master|signing|encryption|license|auth)[_.-]?key)/;
const ASSIGNMENT = /\\?["'\]]{0,2} {0,40}(?:: ?\w{3,6} ?=|:=|=>|[:=>]) {0,40}/;
const VALUE = /(?:\\?["'`]([^\s"'`\\]{12,2048})\\?["'`]|([\w+/.~!@%^*-]{12,2048}={0,2})(?= |$|[&<"']))/;
const NAMED = [
  new RegExp(NAME.source + ASSIGNMENT.source + VALUE.source, 'gim'),
  // A `key` in lower case is mostly that of a map or a cache.
  new RegExp(`(?<!PUBLIC_|PUBLISHABLE_|CACHE_)KEY${ASSIGNMENT.source}${VALUE.source}`, 'gm'),
];
const NO_SECRET = /[${}<>()]|:\/\/|^\.{0,2}\/[a-z]+\/|(^|[_-])(test|fake|mock|sample)([_-]|$)/i;
/** Such as `config.s3.oauth2Token` or `base64Sha256Digest`. */
const CODE =
  /^(?:[A-Za-z_]\w{0,24}(?:\.[A-Za-z_]\w{0,24})+|(?:[a-z]{2,}\d{0,3})(?:[A-Z_][a-z]{2,}\d{0,3})+)$/;

function byAssignment(text: string): string[] {
  return NAMED.flatMap((pattern) => [...text.matchAll(pattern)])
    .flatMap(([, quoted, bare = '']) => quoted ?? (CODE.test(bare) ? [] : bare))
    .concat(text.match(HEADER) ?? [])
    .filter((value) => !NO_SECRET.test(value) && looksRandom(value));
}

export function matchRules(text: string, byName: boolean): string[] {
  const prefixed = (text.match(PREFIXED) ?? []).filter(looksRandom);
  return [...bySecretlint(text), ...prefixed, ...(byName ? byAssignment(text) : [])];
}
