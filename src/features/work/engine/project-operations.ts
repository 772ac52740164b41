import { z } from 'zod';
import { defineOperation, defineUserOperation } from '@/core/operations/operation';
import { PROJECT_STATUSES, TASK_STATUSES, tasksWhere, type Project } from '@/features/work/contract';
import { isLive } from '@/store/live';
import type { Store } from '@/store/store';
import {
  idInput,
  live,
  markdownInput,
  mentions,
  newRecord,
  pageInput,
  pageOf,
  sections,
  titleInput,
  withChanges,
} from './records';

const projectFields = z
  .object({
    name: titleInput,
    description: markdownInput,
    status: z.enum(PROJECT_STATUSES),
    group: z.string().trim().max(100),
  })
  .partial();

export async function addProject(
  store: Store,
  fields: Partial<Project> & { name: string },
): Promise<Project> {
  const blank: Project = {
    ...newRecord(store),
    name: fields.name,
    description: '',
    instructions: '',
    status: 'active',
    group: '',
    folderId: null,
    writable: false,
    scan: null,
  };
  const project = withChanges(store, blank, fields);
  await store.db.projects.add(project);
  return project;
}

export function projectLine({ id, status, name, group }: Project): string {
  return `${id} [${status}] ${name}${group && ` (${group})`}`;
}

const createProject = defineOperation({
  name: 'create_project',
  description: 'Create a project. Give it a folder with bind_folder.',
  input: projectFields.extend({ name: titleInput }),
  risk: 'record',
  repeatable: false,
  reach: 'extra',
  exposed: true,
  atomic: true,
  async run(fields, context) {
    const project = await addProject(context, fields);
    return { text: `Created ${projectLine(project)}`, value: project };
  },
});

const updateProject = defineOperation({
  name: 'update_project',
  description: "Change a project's name, description, status or group.",
  input: idInput.extend(projectFields.shape),
  risk: 'record',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  atomic: true,
  async run({ id, ...changes }, context) {
    const project = withChanges<Project>(
      context,
      live(await context.db.projects.get(id), 'project'),
      changes,
    );
    await context.db.projects.put(project);
    return { text: `Updated ${projectLine(project)}`, value: project };
  },
});

/** No tool: a model that could write these could give orders to every later chat. */
const setProjectInstructions = defineUserOperation({
  name: 'set_project_instructions',
  description: "Set what the agent is told in each of a project's chats.",
  input: idInput.extend({ instructions: z.string().max(32_000) }),
  risk: 'record',
  atomic: true,
  async run({ id, instructions }, context) {
    const project = live(await context.db.projects.get(id), 'project');
    await context.db.projects.put(withChanges(context, project, { instructions }));
  },
});

const listProjects = defineOperation({
  name: 'list_projects',
  description: "List or search the user's projects.",
  input: pageInput,
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  async run({ query, offset }, { db }) {
    const all = (await db.projects.toArray()).filter(isLive);
    const matching = all.filter(({ name, group, description }) => mentions(query, name, group, description));
    const { items, text } = pageOf(matching, offset, projectLine);
    return { text, value: items };
  },
});

const getProject = defineOperation({
  name: 'get_project',
  description: 'Read a project with its folder, stack and task counts.',
  input: idInput,
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  async run({ id }, { db }) {
    const project = live(await db.projects.get(id), 'project');
    const folder = await db.folders.get(project.folderId ?? '');
    const tasks = await tasksWhere(db, 'projectId', id);
    const details = sections({
      Description: project.description,
      Folder: folder && `/${folder.name}`,
      Stack: project.scan?.stack.join(', '),
      Packages: project.scan?.packages,
      Tasks: TASK_STATUSES.map(
        (status) => `${status} ${tasks.filter((task) => task.status === status).length}`,
      ).join(', '),
    });
    return { text: `${projectLine(project)}\n\n${details}`, value: project };
  },
});

export const projectOperations = [
  createProject,
  updateProject,
  setProjectInstructions,
  listProjects,
  getProject,
] as const;
