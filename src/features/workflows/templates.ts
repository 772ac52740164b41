export const TEMPLATE_NAMES = ['implement', 'ideas', 'upkeep'] as const;

/** In the user's language. */
interface Words {
  question: string;
  accept: string;
  sendBack: string;
}

const task = '{{input.task_id}}';

function move(id: string, status: string, more: object = {}): object {
  return { id, type: 'operation', name: 'advance_task', input: { id: task, status, ...more } };
}

/** Graphs for `save_workflow`, which fills in the defaults and the positions. */
export function templateOf(
  name: (typeof TEMPLATE_NAMES)[number],
  { question, accept, sendBack }: Words,
): object {
  switch (name) {
    case 'implement':
      return {
        inputs: ['task_id'],
        nodes: [
          { id: 'task', type: 'operation', name: 'get_task', input: { id: task } },
          { ...move('begin', 'in_progress'), x: 200, y: 110 },
          {
            id: 'implement',
            type: 'agent',
            prompt: 'Implement this task. Leave its status alone.\n\n{{task.text}}',
          },
          { id: 'review', type: 'review', task },
          move('submit', 'in_review'),
          {
            id: 'approval',
            type: 'decision',
            question: `${question}\n\n{{implement.text}}\n\n{{review.feedback}}`,
            options: [accept, sendBack],
          },
          { id: 'deliver', type: 'deliver', message: '{{task.value.title}}' },
          move('send_back', 'in_progress', { comment: '{{approval.comment}}' }),
          { ...move('finish', 'done'), x: -130 },
        ],
        edges: [
          { from: 'task', to: 'begin', when: 'task.value.status != "in_progress"' },
          { from: 'task', to: 'implement' },
          { from: 'begin', to: 'implement' },
          { from: 'implement', to: 'review' },
          { from: 'review', to: 'submit' },
          { from: 'submit', to: 'approval' },
          { from: 'approval', to: 'deliver', when: `approval.choice == ${JSON.stringify(accept)}` },
          { from: 'approval', to: 'send_back', when: `approval.choice == ${JSON.stringify(sendBack)}` },
          { from: 'deliver', to: 'finish', when: '!deliver.declined' },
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
