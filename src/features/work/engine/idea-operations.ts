import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { defineOperation } from '@/core/operations/operation';
import type { Idea, Task } from '@/features/work/contract';
import { evaluationsOf, verdictOf } from '@/features/work/links';
import { isLive, linked } from '@/store/live';
import { describeVerdict } from './idea-text';
import { addProject, projectLine } from './project-operations';
import {
  idInput,
  linkInput,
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
import { addTask, markSeen, taskLine } from './task-store';

const ideaFields = z
  .object({
    title: titleInput,
    description: markdownInput,
    tags: z
      .array(z.string().max(50))
      .max(20)
      .transform((tags) =>
        [...new Set(tags.map((tag) => tag.trim().replace(/^#/, '').toLowerCase()))].filter(Boolean),
      ),
    project_id: linkInput,
  })
  .partial();

function ideaLine({ id, title, tags }: Idea): string {
  return [id, title, ...tags.map((tag) => `#${tag}`)].join(' ');
}

const createIdea = defineOperation({
  name: 'create_idea',
  description: 'Capture an idea, with tags.',
  input: ideaFields.extend({ title: titleInput }),
  risk: 'record',
  repeatable: false,
  reach: 'extra',
  exposed: true,
  atomic: true,
  async run({ title, description = '', tags = [], project_id: projectId = null }, context) {
    if (projectId) live(await context.db.projects.get(projectId), 'project');
    const idea: Idea = { ...newRecord(context), title, description, tags, projectId, promoted: false };
    await context.db.ideas.add(idea);
    return { text: `Created ${ideaLine(idea)}`, value: idea };
  },
});

const updateIdea = defineOperation({
  name: 'update_idea',
  description: "Change an idea's title, description, tags or project.",
  input: idInput.extend(ideaFields.shape),
  risk: 'record',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  atomic: true,
  async run({ id, project_id: projectId, ...changes }, context) {
    const { db } = context;
    const before = live(await db.ideas.get(id), 'idea');
    if (projectId) live(await db.projects.get(projectId), 'project');
    const promoted = before.promoted && (projectId === undefined || projectId === before.projectId);
    const idea = withChanges(context, before, { ...changes, projectId, promoted });
    await db.ideas.put(idea);
    return { text: `Updated ${ideaLine(idea)}`, value: idea };
  },
});

const listIdeas = defineOperation({
  name: 'list_ideas',
  description: "List or search the user's ideas, newest first.",
  input: pageInput.extend({
    evaluated: z.boolean().optional().describe('Only those with, or without, a verdict'),
  }),
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  async run({ query, offset, evaluated }, { db }) {
    const all = (await db.ideas.toArray()).filter(isLive).reverse();
    const judged = new Set(
      (await db.evaluations.where('state.status').equals('done').toArray()).map(({ ideaId }) => ideaId),
    );
    const matching = all.filter(
      (idea) => evaluated !== !judged.has(idea.id) && mentions(query, ideaLine(idea), idea.description),
    );
    const { items, text } = pageOf(matching, offset, ideaLine);
    return { text, value: items };
  },
});

const getIdea = defineOperation({
  name: 'get_idea',
  description: 'Read an idea with its latest evaluation.',
  input: idInput,
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  async run({ id }, { db }) {
    const idea = live(await db.ideas.get(id), 'idea');
    const project = await linked(db.projects, idea.projectId);
    const latest = (await evaluationsOf(db, id)).find(({ state }) => state.status === 'done');
    const details = sections({
      Description: idea.description,
      Project: project && projectLine(project),
      Verdict: latest?.state.status === 'done' ? describeVerdict(latest.state.verdict) : 'Not evaluated.',
      'The case for': latest?.caseFor,
      'The case against': latest?.caseAgainst,
    });
    return { text: `${ideaLine(idea)}\n\n${details}`, value: idea };
  },
});

const promoteIdea = defineOperation({
  name: 'promote_idea',
  description: 'Make a project and its first tasks from an idea.',
  input: idInput.extend({
    name: titleInput.optional().describe("The project's name. By default the idea's title"),
    tasks: z.array(titleInput).max(50).optional().describe("Their titles. By default the evaluation's"),
  }),
  risk: 'record',
  repeatable: false,
  reach: 'extra',
  exposed: true,
  atomic: true,
  async run({ id, name, tasks: wanted }, context) {
    const { db } = context;
    const idea = live(await db.ideas.get(id), 'idea');
    const earlier = idea.promoted && (await linked(db.projects, idea.projectId));
    if (earlier) {
      throw new DeskhandError(
        'already_promoted',
        `The idea is already the project ${projectLine(earlier)}.`,
        {
          name: earlier.name,
        },
      );
    }
    const project = await addProject(context, { name: name ?? idea.title, description: idea.description });
    const suggested = (await verdictOf(db, id))?.firstTasks ?? [];
    const tasks: Task[] = [];
    for (const title of wanted ?? (suggested.length > 0 ? suggested : [idea.title])) {
      tasks.push(await addTask(context, { title, projectId: project.id, ideaId: id }));
    }
    await db.ideas.put(withChanges(context, idea, { projectId: project.id, promoted: true }));
    await markSeen(context, tasks);
    return {
      text: sections({ Project: projectLine(project), Tasks: tasks.map(taskLine) }),
      value: { project, tasks },
    };
  },
});

export const ideaOperations = [createIdea, updateIdea, listIdeas, getIdea, promoteIdea] as const;
