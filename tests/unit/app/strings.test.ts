import fs from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { catalogue } from '@/app/engine/catalogue';
import { CHINESE, STRINGS } from '@/app/page/all-strings';

const files = fs
  .readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((name) => /\.tsx?$/.test(name));
const textOf = (ofStrings: boolean) =>
  files
    .filter((name) => name.endsWith('strings.ts') === ofStrings)
    .map((name) => fs.readFileSync(`src/${name}`, 'utf8'))
    .join('\n');
const code = textOf(false);
const captured = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, part]) => part);
const keys = new Set(Object.keys(STRINGS).map((key) => key.replace(/_(one|other)$/, '')));

/** A line about one thing may leave out its count. */
const placeholders = (text: string) =>
  [...new Set(text.match(/{{[^}]*}}/g))].filter((name) => name !== '{{count}}').sort();

/** Placeholders, and the words that Chinese writes the same. */
const NAMES = /{{[^}]*}}|\b(git|token|markdown|mcp)\b/gi;

test('every string has an English and a Chinese wording, with the same placeholders', () => {
  const faulty = Object.entries(STRINGS).filter(([, [english, chinese]]) => {
    const untranslated = /[a-z]{2}/i.test(chinese.replace(NAMES, '')) && !/\p{Script=Han}/u.test(chinese);
    return (
      !english.trim() ||
      !chinese.trim() ||
      untranslated ||
      String(placeholders(english)) !== String(placeholders(chinese))
    );
  });
  expect(faulty).toEqual([]);
});

test('every key that the code names is defined, and so is every error code and tool', () => {
  const named = captured(code, /\bt\(\s*'([^']+)'/g);
  const codes = captured(code, /(?:DeskhandError\(|\bcode:)\s*'([a-z_]+)'/g).map((one) => `errors.${one}`);
  const tools = [...catalogue.values()]
    .filter(({ name, reach }) => reach !== 'user' && name !== 'use_tool')
    .map(({ name }) => `tool.${name}`);
  for (const list of [named, codes, tools]) {
    expect(list.length).toBeGreaterThan(40);
    expect(list.filter((key) => !keys.has(key))).toEqual([]);
  }
});

test('every key is used, by name or under a prefix that the code completes', () => {
  const prefixes = captured(code, /`([\w.]+\.\w*)\$\{/g);
  const named = new Set(captured(code, /'(\w+\.[\w.-]+)'/g));
  const isUsed = (key: string) => named.has(key) || prefixes.some((prefix) => key.startsWith(prefix));
  expect([...keys].filter((key) => !isUsed(key))).toEqual([]);
});

test('no key is defined twice, since the later would win unseen', () => {
  const defined = captured(textOf(true), /^ {2}'([^']+)':/gm);
  expect(defined.filter((key, index) => defined.indexOf(key) !== index)).toEqual([]);
  expect(defined).toHaveLength(Object.keys(STRINGS).length);
});

/** The help of each argument of an operation, and each message that was written for one of its checks. */
function phrasesOf({ input }) {
  const phrases: string[] = [];
  z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const messages = [zodSchema, ...(zodSchema._zod.def.checks ?? [])].map(({ _zod }) =>
        _zod.def.error?.({}),
      );
      phrases.push(...[jsonSchema.description, ...messages].filter(Boolean));
    },
  });
  return phrases;
}

test('each operation, its arguments’ help and its checks’ messages are in its feature’s chinese.ts, and nothing else', () => {
  const wanted = new Set(
    [...catalogue.values()].flatMap((operation) => [
      `operation ${operation.name}`,
      ...phrasesOf(operation).map((phrase) => `phrase ${phrase}`),
    ]),
  );
  expect(wanted).toContain('phrase A title is one line');
  expect([...wanted].filter((key) => !/\p{Script=Han}/u.test(CHINESE[key] ?? ''))).toEqual([]);
  expect(Object.keys(CHINESE).filter((key) => !wanted.has(key))).toEqual([]);
  // The model keeps getting English.
  expect(JSON.stringify([...catalogue.values()].map(({ description }) => description))).not.toMatch(
    /\p{Script=Han}/u,
  );
});
