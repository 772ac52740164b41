import { templateOf } from '@/features/workflows/templates';
import { expect, type Tab } from './app';
import { entry, writes } from './knowledge';
import { call, calls, say, type ModelServer } from './model-server';

/** Runs operations as a screen does, with Comlink's own message to the tab's worker. It reloads the tab. */
export async function operationsOf({ page }: Tab) {
  await page.addInitScript(() => {
    window.Worker = new Proxy(Worker, {
      construct(Original, [url, options]) {
        const worker = new Original(url, options);
        if (String(url).includes('agent')) window.engine = worker;
        return worker;
      },
    });
  });
  await page.reload();
  // An empty profile starts its engine at the first key.
  await page.getByRole('main').press('Shift');
  await page.waitForFunction(() => window.engine);
  return async (...args: [name: string, input: object, chatId?: string]) => {
    const answer = await page.evaluate((values) => {
      const id = crypto.randomUUID();
      const argumentList = values.map((value) => ({ type: 'RAW', value }));
      window.engine.postMessage({ id, type: 'APPLY', path: ['invoke'], argumentList });
      return new Promise((resolve) =>
        window.engine.addEventListener('message', ({ data }) => data.id === id && resolve(data.value)),
      );
    }, args);
    if (answer.failure) throw new Error(`${args[0]}: ${answer.failure.message}`);
    return answer.result.value;
  };
}

const FACT = 'Refunds must be requested within fourteen days of delivery.';

export const verdict = (recommendation = 'pursue') =>
  say(
    JSON.stringify({
      summary: 'Worth it.',
      winner: 'for',
      scores: { value: 8, feasibility: 9, novelty: 4, ease: 7, safety: 8 },
      recommendation,
      first_tasks: ['Change the greeting'],
    }),
  );

/** Gives a tab that works in the folder `project` a record of every kind, with work waiting for the user. */
export async function furnish(tab: Tab, model: ModelServer) {
  const chatId = tab.page.url().split('/').at(-1);
  const invoke = await operationsOf(tab);
  const reaches = (table: string, fields: object) =>
    expect.poll(() => tab.rows(table)).toContainEqual(expect.objectContaining(fields));

  const idea = await invoke('create_idea', {
    title: 'Gift cards',
    description: 'Sell **them**.',
    tags: ['shop'],
  });
  model.will(say('People like them.'), say('Few will notice.'), verdict());
  await invoke('evaluate_idea', { id: idea.id });
  const { project } = await invoke('promote_idea', { id: idea.id, name: 'Shop' });
  await invoke('bind_folder', { id: project.id, folder: 'project', writable: true });
  const [task] = await tab.rows('tasks');
  await invoke('update_task', { id: task.id, priority: 'urgent', criteria: ['It sounds warm'] });
  model.will(call('write_file', { path: 'greeting.ts', content: 'export const hi = 1;\n' }), say('Changed.'));
  await invoke('start_task', { id: task.id });
  await reaches('tasks', { status: 'in_review' });
  await invoke('delete_idea', { id: (await invoke('create_idea', { title: 'Coupons' })).id });

  const baseId = await invoke('create_knowledge_base', { name: 'Support', project_id: project.id });
  await invoke('add_source', { base_id: baseId, name: 'handbook.md', content: `# Refunds\n\n${FACT}` });
  const [source] = await tab.rows('sources');
  model.will(
    say('A handbook.'),
    writes(entry('Refunds', FACT), entry('Delivery', 'fourteen days of delivery')),
  );
  await invoke('start_knowledge_job', { source_id: source.id, kind: 'compile' });
  await reaches('knowledgeJobs', { state: 'done' });
  const [known] = await tab.rows('knowledge');
  await invoke('review_knowledge', { ids: [known.id], status: 'approved' });
  await invoke('save_memory', { project_id: null, title: 'Style', text: 'Uses two spaces.' });
  await tab.put('mcpServers', [
    {
      id: 'docs',
      name: 'docs',
      url: `${model.origin}/mcp`,
      enabled: true,
      tools: [{ name: 'look_up', description: 'Look a word up.', inputSchema: { type: 'object' } }],
      updatedAt: 0,
    },
  ]);

  const workflow = await invoke('save_workflow', { name: 'Upkeep', ...templateOf('upkeep') });
  const [{ id: folderId }] = await tab.rows('folders');
  await invoke('set_up_workflow', { id: workflow.id, folder_id: folderId, cron: '0 9 29 2 *' });
  model.will(call('write_file', { path: 'NOTES.md', content: 'Tidy.\n' }), say('Added notes.'));
  await invoke('run_workflow', { id: workflow.id });
  await reaches('workflowRuns', { status: 'waiting' });

  model.will(
    calls(
      ['read_file', { path: 'README.md' }],
      ['task_manager', { action: 'create', title: 'Write a note' }],
      ['use_tool', { name: 'propose_memory', input: { text: 'Likes short answers.' } }],
    ),
    say(
      `## Refunds\n\nIn 14 days [[${known.ref}: ${FACT}]]\n\n\`\`\`ts\n// Days\nconst limit = 14;\n\`\`\`\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n- [x] Checked`,
    ),
    call('write_file', { path: 'note.ts', content: '// A note\nexport const days = 14;\n' }),
  );
  await tab.send('When are refunds due?');
  await tab.answered('In 14 days');
  await tab.send('Note that down');
  await expect(tab.button('Approve')).toBeVisible();
  return { invoke, chatId, idea, project, task, baseId, workflow, folderId };
}
