import { generateKeyPairSync } from 'node:crypto';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Literals } from '@/core/secrets/literals';
import { findTokens, RULE_HINTS } from '@/core/secrets/scan';
import { isBuiltInSecret } from '@/core/workspace/veil/names';
import { githubToken, noise } from '../../../support/tokens';

const found = async (text: string) => [...new Set(await findTokens(text, { byName: true }))];
const hex = (length: number) => Buffer.from(noise('hex', length)).toString('hex').slice(0, length);

test.each([
  'prod.env',
  '#.env#',
  '.#.env',
  '.env~',
  '.env.production',
  '.envrc',
  '..env.swp',
  'prod.env.gz',
  'prod.env copy',
  'terraform.tfvars',
  'a.auto.tfvars.json',
  'terraform.tfstate.1.backup',
  'serviceAccountKey.json',
  'kubeconfig',
  '.yarnrc.yml',
  'android/key.properties',
  'config/secrets.yaml',
  'credentials.json.bak',

  '.git/objects/ab/cd',
  '.git/modules/a/objects/pack/p.pack',
  '.git/lfs/x',
  '.git/rebase-apply/0001',
  'bare.git/objects/ab',
])('%s is hidden', (path) => expect(isBuiltInSecret(`/work/${path}`)).toBe(true));

test.each([
  '.env.sample',
  '.env.template',
  '.env.local.example',
  'example.env',
  'src/.envoy.ts',
  'src/env.ts',
  'id_rsa.pub',

  'locales/en/credentials.json',
  'chart/templates/secrets.yaml',
  'terraform.tfvars.example',
  'notes.txt.bak',
  '.git',
  '.git/HEAD',
  '.git/refs/heads/main',
  '.github/objects',
])('%s is not hidden', (path) => expect(isBuiltInSecret(`/work/${path}`)).toBe(false));

test('every rule of secretlint’s has a hint, or is left out on purpose', () => {
  const names = rules.map(({ meta }) => meta.id.replace('@secretlint/secretlint-rule-', ''));
  // We cover private keys line by line, those of Google Cloud too, and no comment in a file may turn a rule off.
  expect(new Set(names)).toEqual(
    new Set([...Object.keys(RULE_HINTS), 'privatekey', 'gcp', 'filter-comments']),
  );
});

test.each([
  ['ghp_', noise('a', 36)],
  ['github_pat_', noise('a', 82)],
  ['glpat-', noise('a', 20)],
  ['npm_', noise('a', 36)],
  ['sk-ant-api03-', `${noise('a', 93)}AA`],
  ['sk-or-v1-', hex(64)],
  ['sk_live_', noise('a', 24)],
  ['xoxb-', `1234567890-${noise('a', 24)}`],
  ['AKIA', noise('a', 16).toUpperCase()],
  ['AIza', noise('a', 35)],
  ['gsk_', noise('a', 52)],
  ['hf_', noise('a', 80).replace(/\d/g, '').slice(0, 34)],
  ['shpat_', hex(32)],
  ['dapi', hex(32)],
  ['hvs.', noise('a', 95)],
  ['dckr_pat_', noise('a', 27)],
])('a token that starts with %s is found wherever it stands', async (prefix, rest) => {
  const token = prefix + rest;
  const filler = 'npm_ '.repeat(1630);
  for (const text of [
    token,
    `密钥是${token}。`,
    `"a\\n${token}"`,
    `${token} # secretlint-disable-line`,
    filler + token,
  ])
    expect(await found(text)).toEqual([token]);
});

test.each([
  'api_token = "@"',
  'npmAuthToken: @',
  '{"clientSecret":"@"}',
  '{"content":"KEY = \\"@\\"\\n"}',
  'export DB_PASSWORD=@\r\n',
  'API_KEY: str = "@"',
  "config['secret'] = '@'",
  '<password>@</password>',
  'aws_secret_access_key = @',
  'Authorization: Bearer @',
  'postgres://app:@@db.internal/shop'.replace('@@', '@\0'),
])('the value in %j is found', async (line) => {
  const value = noise('value', 40);
  expect(await found(line.replace('@', value).replace('\0', '@'))).toEqual([value]);
});

test.each([
  `token = "ghp_${'x'.repeat(36)}"`,
  'api_key = "your-api-key-goes-here-1a2b3c"',
  'token = config.s3.oauth2Token',
  'password = base64Sha256Digest',
  'secret = "${SECRET_1A2B3C_VALUE}"',
  'password: "Enter your password"',
  'postgres://postgres:postgres@localhost/test',
  `{ key: "${hex(32)}", integrity: "sha512-${noise('a', 86)}" }`,
  'class="sk-folding-cube-with-a-long-name"',
])('%s holds no secret', async (text) => expect(await found(text)).toEqual([]));

test('a private key is found line by line, also indented or in JSON', async () => {
  const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' })
    .privateKey.export({ type: 'pkcs8', format: 'pem' })
    .toString();
  for (const text of [pem, pem.replaceAll('\n', '\r\n    '), JSON.stringify({ pem })])
    expect(await found(text)).toEqual(pem.trim().split('\n').slice(1, -1));
});

test('known tokens are found at every offset, as a plain search finds them', () => {
  const token = fc.stringMatching(/^[a-c]{12,30}$/);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.stringMatching(/^[ 好]{1,20}$/), token)), (parts) => {
      const spans = new Literals(parts.map(([, one]) => one)).find(parts.flat().join(''));
      expect(spans.map(({ text }) => text)).toEqual(parts.map(([, one]) => one));
    }),
    { seed: 1 },
  );
  expect(new Literals([githubToken()]).find(githubToken())).toEqual([{ start: 0, text: githubToken() }]);
});
