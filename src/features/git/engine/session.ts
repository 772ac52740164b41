import type { Workspace } from '@/core/workspace/workspace';
import type { StagedFile } from '@/features/git/contract';
import type { Db } from '@/store/db';
import type { Written } from './store/git-files';
import type { Made } from './store/objects';

/** What the git commands of one call share about one repository. It ends with the call. */
export interface Session {
  /** What the chat has staged, by name. */
  stage: Map<string, StagedFile>;
  made: Made;
  /** What steps that the user has not approved yet would write to `.git`. */
  rehearsed: Written;
  /** A step has been rehearsed, so the call will end with a question, and nothing may be written. */
  isRehearsal: boolean;
  /** Stores the changes to `stage`. Call it in a transaction. */
  save: () => Promise<void>;
}

const sessions = new WeakMap<Workspace, Map<string, Promise<Session>>>();

async function openSession(
  db: Db,
  workspace: Workspace,
  chatId: string,
  repository: string,
): Promise<Session> {
  const rows = await db.gitStage.where('[chatId+repository]').equals([chatId, repository]).toArray();
  let saved = new Map(rows.map((row) => [row.name, row]));
  const session: Session = {
    stage: new Map(saved),
    made: new Map(
      rows.flatMap(({ contents }) =>
        contents.map(([oid, content]) => [oid, { type: 'blob', content }] as const),
      ),
    ),
    rehearsed: new Map(),
    isRehearsal: false,
    async save() {
      const gone = [...saved.keys()].filter((name) => !session.stage.has(name));
      await db.gitStage.bulkDelete(gone.map((name) => [chatId, repository, name]));
      await db.gitStage.bulkPut([...session.stage.values()].filter((row) => saved.get(row.name) !== row));
      saved = new Map(session.stage);
    },
  };
  // `git mv` changes files and the stage, and a command that is cut short must keep neither.
  workspace.alsoCommit(session.save);
  return session;
}

export function sessionOf(
  db: Db,
  workspace: Workspace,
  chatId: string,
  repository: string,
): Promise<Session> {
  const known = sessions.get(workspace) ?? new Map<string, Promise<Session>>();
  const session = known.get(repository) ?? openSession(db, workspace, chatId, repository);
  sessions.set(workspace, known.set(repository, session));
  return session;
}
