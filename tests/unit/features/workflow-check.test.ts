import { expect, test } from 'vitest';
import { catalogue } from '@/app/engine/catalogue';
import { problemsIn } from '@/features/workflows/check';
import { definitionInput } from '@/features/workflows/engine/definition';
import { evaluate } from '@/features/workflows/expressions';
import { inputSchemaOf } from '@/features/workflows/operation-input';
import { cronOf, nextTimes, plainOf, RHYTHMS } from '@/features/workflows/schedule';
import { TEMPLATE_NAMES, templateOf } from '@/features/workflows/templates';
import { fieldTypesIn, objectIn, pairsIn } from '@/features/workflows/ui/typed-lines';
import { say } from '../../support/model-server';
import { startWorkflows } from '../../support/workflows';

const RATE = {
  id: 'rate',
  type: 'prompt',
  prompt: 'Rate it',
  fields: { score: 'number', why: 'string', bad: 'boolean', tags: 'list' },
};
const ASK = { id: 'ask', type: 'decision', question: 'Go?', options: ['Yes', 'No'] };

function codesOf(graph: object) {
  const definition = definitionInput.parse({ name: 'Flow', ...graph });
  return problemsIn(definition, (name) => catalogue.has(name) && inputSchemaOf(catalogue.get(name)))
    .map(({ failure, isWarning }) => `${failure.code}${isWarning ? '?' : ''}`)
    .join();
}

const after = (node: object, when = '') =>
  codesOf({
    inputs: ['report'],
    nodes: [RATE, ASK, { id: 'next', ...node }],
    edges: [
      { from: 'rate', to: 'ask' },
      { from: 'ask', to: 'next', when },
    ],
  });

test.each([
  ['{{rate.scor}}', 'no_such_output'],
  ['{{rate["scor"]}}', 'no_such_output'],
  ['{{rate.text}}', 'no_such_output'],
  ['{{rate.tags.map(tag, tag + rate.wy)}}', 'no_such_output'],
  ['{{rate.score.value}}', 'expression_field'],
  ['{{input["reprot"]}}', 'bad_reference'],
  ['{{item}}', 'bad_reference'],
  ['{{rate.why + 1}}', 'expression_types'],
  ['{{rate.why.lenght()}}', 'expression_function'],
  ['{{rate.score +}}', 'expression_syntax'],
  ['{{rate.score}', 'open_braces?'],
  ['{{10 - rate.score}} {{rate.score % 2}} {{rate.why + "!"}} {{rate}} {{"input.other"}}', ''],
  ['{{has(rate.more) ? rate.more : 0}}', ''],
  ['{{rate == null ? "" : rate.tags[0].name}} {"json": {"in": "a prompt"}}', ''],
])('the template %s has the problems "%s"', (prompt, codes) => {
  expect(after({ type: 'prompt', prompt })).toBe(codes);
});

test.each([
  ['rate.score', 'not_a_condition'],
  ['rate.score = 3', 'expression_syntax'],
  ['rate.score > "5"', 'expression_types'],
  ['input.report > 5', 'expression_types'],
  ['rate.why && rate.bad', 'expression_types'],
  ['rate.bad == "true"', 'expression_types?'],
  ['ask.choice == "yes"', 'no_such_option?'],
  ['"Ja" != ask.choice', 'no_such_option?'],
  ['ask.choice == "Yes" && !rate.bad && size(rate.tags) > 0 && int(input.report) >= rate.score', ''],
])('the condition %s has the problems "%s"', (when, codes) => {
  expect(after({ type: 'deliver' }, when)).toBe(codes);
});

test.each([
  ['create_task', {}, 'field_missing'],
  ['create_task', { title: '' }, 'field_missing'],
  ['create_task', { title: 'A', titel: 'B' }, 'field_unknown?'],
  ['create_task', { title: 'A', priority: 'highest' }, 'field_options'],
  ['create_task', { title: 'A', criteria: 'One' }, 'field_type'],
  ['create_task', { title: 'A', criteria: '{{rate.score}}' }, 'field_type'],
  ['list_tasks', { offset: '{{rate.bad}}' }, 'field_type'],
  ['list_tasks', { offset: '5', status: '{{rate.why}}', query: null }, ''],
  ['create_task', { title: '{{rate.score}}', criteria: '{{rate.tags}}', description: 5 }, ''],
])('%s with %j has the problems "%s"', (name, input, codes) => {
  expect(after({ type: 'operation', name, input })).toBe(codes);
});

test.each([
  ['{{task.value.titel}}', 'no_such_output'],
  ['{{task.value.rounds[0].coment}}', 'no_such_output'],
  ['{{task.value.title + 1}}', 'expression_types'],
  ['{{task.value.status == "Done"}}', 'no_such_option?'],
  ['{{ideas.value.title}}', 'expression_field'],
  ['{{ideas.value.filter(one, one.promoted).map(one, one.name)}}', 'no_such_output'],
  ['{{ideas.value.map(one, one.title)[0].first}}', 'expression_field'],
  ['{{each.items.map(one, one.value.scores.valu)}}', 'no_such_output'],
  ['{{review.criteria.all(one, one.passed)}}', 'no_such_output'],
  ['{{"yes" in ask.choices}}', 'no_such_option?'],
  [
    '{{task.value.projectId == null}} {{has(task.value.more) ? task.value.more : 0}} {{"Yes" in ask.choices}}',
    '',
  ],
  ['{{each.items[0].value.scores.ease + 1}} {{script.json.any.thing}} {{"id" in task.value}}', ''],
])('inside a value or a list, %s has the problems "%s"', (prompt, codes) => {
  const graph = (id: string) => {
    const nodes = [
      { id: 'task', type: 'operation', name: 'get_task', input: { id: 'any' } },
      { id: 'ideas', type: 'operation', name: 'list_ideas' },
      { id: 'each', type: 'operation', name: 'evaluate_idea', each: 'ideas.value', input: { id } },
      { id: 'review', type: 'review', task: 'any' },
      { id: 'script', type: 'script', code: 'cat a.json' },
      ASK,
      { id: 'next', type: 'prompt', prompt },
    ];
    return { nodes, edges: nodes.slice(1).map((node, at) => ({ from: nodes[at].id, to: node.id })) };
  };
  expect(codesOf(graph('{{item.id}}'))).toBe(codes);
  expect(codesOf(graph('{{item.ID}}'))).toBe(['no_such_output', codes].filter(Boolean).join());
});

test.each([
  ['1 / size(none)', 'expression_division'],
  ['1 % size(none)', 'expression_division'],
  ['none[0]', 'expression_index'],
  ['word.substring(9)', 'expression_index'],
  ['int(word)', 'expression_number'],
  ['double(word)', 'expression_number'],
  ['word.matches("(")', 'expression_pattern'],
  ['timestamp(word)', 'expression_time'],
  ['duration(word)', 'expression_time'],
  ['word ? 1 : 2', 'expression_types'],
  ['!word', 'expression_types'],
  ['bool(word)', 'expression_types'],
  ['word.map(one, one)', 'expression_types'],
  ['has(word)', 'expression_syntax'],
])('%s fails with a cause that has words in both languages: %s', (expression, code) => {
  expect(() => evaluate(expression, { none: [], word: 'pear' })).toThrow(expect.objectContaining({ code }));
});

test('a list is needed for each, braces in code are pointed out, and the templates have no problem', () => {
  expect(after({ type: 'operation', name: 'list_tasks', each: 'rate.why' })).toBe('bad_each');
  expect(after({ type: 'script', code: 'echo {{rate.why}}' })).toBe('braces_in_code?');
  expect(TEMPLATE_NAMES.map((name) => codesOf(templateOf(name)))).toEqual(['', '', '']);
});

test('a number or a list in a field for text is written as text, and a warning stops no run', async () => {
  const { model, start, drive, db } = await startWorkflows();
  model.will(say('{"score":8,"why":"","bad":true,"tags":[1,"a"]}'));
  const input = {
    title: '{{10 - rate.score}}',
    description: '{{rate.tags}}',
    criteria: '{{rate.tags}}',
    odd: 1,
  };
  await drive(
    await start({
      nodes: [RATE, { id: 'file', type: 'operation', name: 'create_task', input }],
      edges: [{ from: 'rate', to: 'file', when: 'rate.score % 2 == 0' }],
    }),
  );
  expect(await db.tasks.toArray()).toMatchObject([
    { title: '2', description: '[1,"a"]', criteria: ['1', 'a'] },
  ]);
});

test('typed lines are refused with the word that is wrong', () => {
  expect(fieldTypesIn('score：Number\r\n\nwhy')).toEqual({ score: 'number', why: 'string' });
  expect(() => fieldTypesIn('score: int')).toThrow('"int"');
  expect(() => pairsIn('A = 1\nA = 2')).toThrow('"A" is taken');
  expect(() => pairsIn('my name = 1')).toThrow('"my name"');
  expect(() => objectIn('{\n"a": 1,\n"b" 2\n}')).toThrow('line 3');
});

test('a schedule in plain words and its cron say the same, and any other cron stays cron', () => {
  for (const rhythm of RHYTHMS) {
    const cron = cronOf({ rhythm, hour: 17, minute: 5, weekday: 0, day: 'L' });
    expect([plainOf(cron).rhythm, cronOf(plainOf(cron))]).toEqual([rhythm, cron]);
  }
  expect(['5/15 * * * *', '0 9 31 * *', '0 9 1 * 1', '0 9 * 2 *', ''].filter(plainOf)).toEqual([]);
  const days = nextTimes('5 17 L * *', new Date(2028, 0, 1).getTime(), 3).map((at) => new Date(at).getDate());
  expect(days).toEqual([31, 29, 31]);
});
