export const TEMPLATE_NAMES = ['implement', 'ideas', 'upkeep'] as const;

const task = '{{input.task_id}}';

function move(id: string, status: string): object {
  return { id, type: 'operation', name: 'advance_task', input: { id: task, status } };
}

/** Graphs for `save_workflow`, which fills in the defaults and the positions. */
export function templateOf(name: (typeof TEMPLATE_NAMES)[number]): object {
  switch (name) {
    case 'implement':
      return {
        inputs: ['task_id'],
        nodes: [
          { id: 'task', type: 'operation', name: 'get_task', input: { id: task } },
          move('begin', 'in_progress'),
          {
            id: 'implement',
            type: 'agent',
            prompt: 'Implement this task. Leave its status alone.\n\n{{task.text}}',
          },
          { id: 'checks', type: 'operation', name: 'run_checks' },
          { id: 'review', type: 'review', task },
          move('submit', 'in_review'),
          { id: 'deliver', type: 'deliver', message: '{{task.value.title}}' },
          move('finish', 'done'),
        ],
        edges: [
          { from: 'task', to: 'begin' },
          { from: 'begin', to: 'implement' },
          { from: 'implement', to: 'checks' },
          { from: 'checks', to: 'review' },
          { from: 'review', to: 'submit' },
          { from: 'submit', to: 'deliver' },
          { from: 'deliver', to: 'finish', when: 'deliver.delivered' },
        ],
      };
    case 'ideas':
      return {
        nodes: [
          { id: 'ideas', type: 'operation', name: 'list_ideas', input: { evaluated: false } },
          {
            id: 'evaluate',
            type: 'operation',
            name: 'evaluate_idea',
            each: 'ideas.value',
            input: { id: '{{item.id}}' },
          },
          {
            id: 'digest',
            type: 'prompt',
            prompt:
              'Rank these ideas by their verdicts, with one line for each.\n\n{{ideas.text}}\n\n{{evaluate.items.map(one, one.text)}}',
          },
        ],
        edges: [
          { from: 'ideas', to: 'evaluate', when: 'size(ideas.value) > 0' },
          { from: 'evaluate', to: 'digest' },
        ],
      };
    case 'upkeep':
      return {
        maxMinutes: 30,
        nodes: [
          { id: 'files', type: 'operation', name: 'list_directory' },
          {
            id: 'marks',
            type: 'operation',
            name: 'search_files',
            input: { pattern: '\\b(TO[D]O|FIX[M]E)\\b' },
          },
          {
            id: 'tidy',
            type: 'agent',
            prompt:
              'Do small, safe upkeep in this repository: outdated docs, broken links, typos, and marks in the code that take only a few lines to settle. Change nothing if nothing needs it.\n\nFiles:\n{{files.text}}\n\nMarks:\n{{marks.text}}',
          },
          { id: 'checks', type: 'operation', name: 'run_checks' },
          { id: 'deliver', type: 'deliver', message: 'Repository upkeep\n\n{{tidy.text}}' },
        ],
        edges: [
          { from: 'files', to: 'tidy' },
          { from: 'marks', to: 'tidy' },
          { from: 'tidy', to: 'checks' },
          { from: 'checks', to: 'deliver' },
        ],
      };
  }
}
