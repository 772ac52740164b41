// What an operation says of itself is English, because the model reads it. This puts it into the user's language.
import type { z } from 'zod';
import { t, textOf } from './i18n';

/** A feature's `chinese.ts`. */
export interface Chinese {
  /** The description of each operation, by its name. */
  operations: Record<string, string>;
  /** The help of each argument and each message of a check, by its English. */
  phrases?: Record<string, string>;
}

const phrase = (english: string): string => textOf(`phrase ${english}`) ?? english;

/** One that another program offers keeps its own words. */
export function inUserLanguage<Form extends { name: string; description: string; schema?: object }>(
  operation: Form,
): Form {
  const description = textOf(`operation ${operation.name}`);
  if (!description) return operation;
  const translated = JSON.parse(JSON.stringify(operation), (field, value: unknown) =>
    field === 'description' && typeof value === 'string' ? phrase(value) : value,
  ) as Form;
  return { ...translated, description };
}

/** How zod's own messages start. Any other was written for that check. */
const STOCK_MESSAGE = /^(Invalid|Too (big|small)|Unrecognized) ?/;
const TYPES = ['string', 'number', 'int', 'boolean', 'array', 'object'] as const;
const FORMATS = ['url', 'uuid'] as const;
const MAX_ISSUES = 5;

function limit(side: 'most' | 'least', origin: string, bound: number | bigint, inclusive = true): string {
  const count = Number(bound);
  if (origin !== 'string' && origin !== 'array')
    return t(inclusive ? `invalid.${side}.number` : `invalid.${side}.beyond`, { count });
  return side === 'least' && count === 1 ? t('invalid.empty') : t(`invalid.${side}.${origin}`, { count });
}

function wordingOf(issue: z.core.$ZodIssue): string {
  if (!STOCK_MESSAGE.test(issue.message)) return phrase(issue.message);
  switch (issue.code) {
    case 'invalid_type': {
      const type = TYPES.find((one) => one === issue.expected.replace('record', 'object'));
      if (issue.message.endsWith('received undefined')) return t('invalid.missing');
      return t(type ? `invalid.type.${type}` : 'invalid.other');
    }
    case 'too_big':
      return limit('most', issue.origin, issue.maximum, issue.inclusive);
    case 'too_small':
      return limit('least', issue.origin, issue.minimum, issue.inclusive);
    case 'invalid_value':
      return t('invalid.choice', { choices: issue.values.map(String).join(', ') });
    case 'invalid_format': {
      const format = FORMATS.find((one) => one === issue.format);
      return t(`invalid.format.${format ?? 'other'}`, { pattern: issue.pattern ?? issue.format });
    }
    case 'unrecognized_keys':
      return t('invalid.fields', { names: issue.keys.join(', ') });
    case 'invalid_key':
    case 'invalid_element':
      return issue.issues.map(wordingOf).join(' ');
    case 'invalid_union':
      return 'options' in issue && issue.options
        ? t('invalid.choice', { choices: issue.options.map(String).join(', ') })
        : t('invalid.other');
    case 'custom':
    case 'not_multiple_of':
      return t('invalid.other');
  }
}

function toDotPath(path: PropertyKey[]): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  return steps.join('').replace(/^\./, '');
}

/** What zod found wrong with a value, a line for each field. */
export function describeIssues(issues: z.core.$ZodIssue[]): string {
  return issues
    .slice(0, MAX_ISSUES)
    .map((issue) => {
      const [field, fault] = [toDotPath(issue.path), wordingOf(issue)];
      return field ? t('invalid.at', { field, fault }) : fault;
    })
    .join('\n');
}
