import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from '../support/app';
import { say } from '../support/model-server';
import { report } from './support/report';

test('the prompt with everything enabled', async ({ tab, model, work }) => {
  const tools = Array.from({ length: 20 }, (_, n) => ({
    name: `tool_${n}`,
    description: 'Does one thing.',
    inputSchema: { type: 'object' },
  }));
  const stored = {
    settings: [
      { key: 'instructions', value: 'Answer briefly.' },
      { key: 'webSearch', value: { kind: 'searxng', url: model.origin } },
    ],
    mcpServers: [{ id: 'server', name: 'server', url: model.origin, enabled: true, tools }],
    bases: [{ id: 'base', name: 'Handbook', projectId: null, embeddingModel: null }],
    memories: [
      { id: 'all:', projectId: null, title: '', text: 'Uses tabs.' },
      { id: 'all:releases', projectId: null, title: 'Releases', text: 'On Fridays.' },
    ],
  };
  for (const [table, rows] of Object.entries(stored))
    await tab.put(
      table,
      rows.map((row: object) => ({ ...row, updatedAt: 0 })),
    );
  await tab.page.reload();
  await work({ 'AGENTS.md': 'Run the tests.\n' });
  model.will(say('Hello.'));
  await tab.send('Hello');
  await tab.answered('Hello.');

  const [request] = model.requests;
  const system = request.messages[0].content;
  for (const told of ['briefly', 'Handbook', 'Uses tabs', 'Releases', 'Run the tests', '/project', 'slides'])
    expect(system).toContain(told);
  expect(request.tools).toHaveLength(14);
  const ours = countTokens(system) + countTokens(JSON.stringify(request.tools));
  report({ work: 'System prompt and core tools, everything enabled', unit: 'tokens', ours, atMost: 2000 });
});
