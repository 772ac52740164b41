import { FolderKanban, Lightbulb, SquareKanban } from 'lucide-react';
import { BOARD, tasksWhere } from '@/features/work/contract';
import type { RecordKind } from '@/kit/places';
import { isLive } from '@/store/live';

type Kind = 'task' | 'idea' | 'project';

const ID_FIELDS = new Map<string, Kind>([
  ['project_id', 'project'],
  ['idea_id', 'idea'],
  ['parent_id', 'task'],
  ['before_id', 'task'],
  ['depends_on', 'task'],
]);

/** A plain `id` is of what the operation is named for. What can be restored is found in the trash instead. */
const ID_OPERATIONS: [RegExp, Kind][] = [
  [/_task$/, 'task'],
  [/_idea$|^cancel_evaluation$/, 'idea'],
  [/_project(_instructions)?$|bind_folder$/, 'project'],
];

/** What an argument holds the id of. A plan's steps are not on the board, so they cannot be looked up. */
export function recordKindOf(operation: string, field: string): Kind | undefined {
  if (operation === 'task_manager' || operation.startsWith('restore_')) return undefined;
  return field === 'id'
    ? ID_OPERATIONS.find(([pattern]) => pattern.test(operation))?.[1]
    : ID_FIELDS.get(field);
}

const fills =
  (kind: Kind) =>
  (operation: string, field: string): boolean =>
    recordKindOf(operation, field) === kind;

export const RECORD_KINDS: RecordKind[] = [
  {
    label: 'kind.task',
    nameOf: async (db, id) => (await db.tasks.get(id))?.title,
    finder: { icon: SquareKanban, fills: fills('task'), list: (db) => tasksWhere(db, 'planId', BOARD) },
  },
  {
    label: 'kind.idea',
    nameOf: async (db, id) => (await db.ideas.get(id))?.title,
    finder: {
      icon: Lightbulb,
      fills: fills('idea'),
      list: async (db) => (await db.ideas.toArray()).filter(isLive).reverse(),
    },
  },
  {
    label: 'kind.project',
    nameOf: async (db, id) => (await db.projects.get(id))?.name,
    finder: {
      icon: FolderKanban,
      fills: fills('project'),
      list: async (db) =>
        (await db.projects.toArray()).filter(isLive).map(({ id, name }) => ({ id, title: name })),
    },
  },
];
