import { vi } from 'vitest';
import { hasCode, toFailure } from '@/base/errors';
import { openCalls, subjectOf } from '@/core/chat/transcript';
import { bytesOf } from '@/core/workspace/blobs';
import { draftOf } from '@/core/workspace/draft/drafts';
import { hunksOf } from '@/core/workspace/draft/hunks';
import type { DraftFile } from '@/core/workspace/records';
import type { TestFolder } from '../folder';
import { INJECTED, pause, type Machine } from './machine';
import { LONG_FILE, type Act, type Planned } from './scenario';

/** A bound for a hang, not a measure of speed. */
const STUCK_MS = 30_000;

interface World {
  machine: Machine;
  folder: TestFolder;
  chatId: string;
  planned: Planned[];
  /** Starts the worker again, if it has crashed. */
  recover: () => Promise<void>;
  /** The user was told that a workflow's call has an unknown outcome, and chose to run it again. */
  onRepeat: () => void;
}

async function hunkCount({ db }: Machine, file?: DraftFile) {
  const text = async (version?: string | null) =>
    Buffer.from((await bytesOf(db, version ?? null)) ?? []).toString();
  return hunksOf(await text(file?.before), await text(file?.after)).length;
}

/** Does one act as a user would, who sees only what is stored and what an operation answers. */
export async function perform(world: World, act: Act) {
  const { machine, chatId } = world;
  const chat = { chat_id: chatId };
  let toldToLookAgain = false;

  /** False if it has to be done again. An error is believed, unless it says that the thing was done. */
  async function attempt(name: string, input: object, ...fine: string[]) {
    try {
      await machine.invoke(name, input);
      return true;
    } catch (error) {
      if (machine.crashed) return false;
      toldToLookAgain ||= hasCode(error, 'draft_changed');
      if (hasCode(error, 'not_audited', ...fine)) return true;
      if (toFailure(error).message.includes(INJECTED)) return false;
      throw error;
    }
  }

  /** After a crash nothing has answered, so the user looks whether it went through. */
  async function insist(name: string, input: object, isDone = async () => false) {
    while (!(await attempt(name, input))) {
      const { crashed } = machine;
      await world.recover();
      if (crashed && (await isDone())) return;
    }
  }

  /** Answers one thing that a chat asks. False if every chat is at rest. */
  async function tendChats() {
    const { db } = machine;
    const run = (await db.runs.toArray()).find(({ state }) => state.status !== 'idle');
    if (!run) return false;
    const own = { chat_id: run.chatId };
    if (run.state.status === 'running') {
      if (!machine.hanging || run.interrupt) return true;
      // Only here does time pass, so that the text so far is saved.
      vi.advanceTimersByTime(500);
      if (await db.partials.get(chatId)) await attempt('stop_run', own);
    } else if (run.state.status === 'waiting') {
      const call = (await openCalls(db, run.chatId)).find(
        (open) => subjectOf(open) !== null && open.decision?.subject !== subjectOf(open),
      );
      if (!call) return true;
      const planned = world.planned.find(({ mark }) => call.arguments.includes(mark));
      // The rest of a call can ask where the whole did not: in `auto`, a deletion does, and a rename does not.
      const isRest = planned?.rest && call.arguments !== JSON.stringify(planned.input);
      const verdict = isRest ? 'approve' : (planned?.verdict ?? 'approve');
      if (verdict === 'stop') await attempt('stop_run', own);
      else await attempt('decide_calls', { verdict, calls: [{ id: call.id, subject: subjectOf(call) }] });
    } else {
      if (run.state.status === 'failed' && !run.state.failure.message.includes(INJECTED))
        throw new Error(`The run failed: ${run.state.failure.message}`);
      // A workflow takes its own agent up again.
      if (run.chatId === chatId || run.state.status === 'paused') await attempt('resume_run', own);
      else return false;
    }
    return true;
  }

  /** Answers one thing that a workflow asks. False once every run is done. */
  async function tendWorkflows() {
    const run = (await machine.db.workflowRuns.toArray()).find(({ status }) => status !== 'done');
    if (!run) return false;
    if (run.status === 'failed') {
      const failures = Object.values(run.nodes).flatMap(({ status, failure }) =>
        status === 'failed' && failure ? [failure] : [],
      );
      if (failures.some(({ code }) => code === 'outcome_unknown')) world.onRepeat();
      else if (!run.failure?.message.includes(INJECTED))
        throw new Error(`The workflow failed: ${run.failure?.message}`);
      await attempt('resume_workflow_run', { run_id: run.id });
    }
    for (const [node, { question, token }] of Object.entries(run.nodes)) {
      const answer = (name: string, input: object) =>
        attempt(name, { run_id: run.id, node, token, ...input }, 'node_over', 'draft_changed');
      if (question?.kind === 'approval') await answer('approve_node', { approve: true });
      if (question?.kind === 'decision') await answer('decide_node', { choices: ['yes'] });
      const files = question?.kind === 'delivery' ? await draftOf(machine.db, run.id) : [];
      if (files.length > 0) await answer('deliver_run', { to: 'folder', files });
    }
    return true;
  }

  async function settle() {
    for (const end = Date.now() + STUCK_MS; Date.now() < end; await pause()) {
      await world.recover();
      if (machine.isBusy && !machine.hanging) continue;
      // Answering only what is at rest keeps the order of writes the same from run to run.
      if ((await machine.db.workflowRuns.toArray()).some(({ status }) => status === 'running')) continue;
      const open = [
        await tendChats(),
        await tendWorkflows(),
        (await machine.db.changeSets.where({ state: 'applying' }).count()) > 0,
      ];
      if (!open.includes(true) && !machine.isBusy && !machine.crashed) return;
    }
    throw new Error('Stuck: something is under way, and nothing works on it.');
  }

  /** Repeats an act on files until it succeeds, or the product says that nothing is left to do. */
  async function onFiles(name: string, input: () => Promise<object | undefined>, ...fine: string[]) {
    for (let given = await input(); given && !(await attempt(name, given, ...fine)); given = await input())
      await settle();
  }

  switch (act.kind) {
    case 'turn': {
      const { text } = act.turn;
      await insist('update_chat', { ...chat, mode: act.mode });
      const isShown = async () => JSON.stringify(await machine.dump()).includes(`"text":"${text}"`);
      await insist('send_message', { ...chat, text }, isShown);
      break;
    }
    case 'workflow': {
      const count = async (table: string) => machine.db.table(table).count();
      const [workflows, runs] = [await count('workflows'), await count('workflowRuns')];
      await insist(
        'save_workflow',
        { name: 'Flow', ...act.graph },
        async () => (await count('workflows')) > workflows,
      );
      const id = (await machine.db.workflows.toCollection().last())?.id;
      await insist('set_up_workflow', { id, folder_id: 'project', cron: '' });
      await insist('run_workflow', { id }, async () => (await count('workflowRuns')) > runs);
      break;
    }
    case 'apply':
    case 'discard':
      await onFiles(`${act.kind}_draft`, async () => {
        const files = await draftOf(machine.db, chatId);
        return files.length > 0 ? { ...chat, files } : undefined;
      });
      break;
    case 'bring back': {
      const id = (await machine.db.discards.toCollection().last())?.id ?? '';
      const input = async () => (await machine.db.discards.get(id)) && { ...chat, id };
      await onFiles('restore_discard', input, 'restore_collides');
      break;
    }
    case 'apply hunk':
    case 'discard hunk': {
      const draft = async () =>
        (await draftOf(machine.db, chatId)).find(({ path }) => path.endsWith(LONG_FILE));
      const file = await draft();
      const name = act.kind.replace(' ', '_');
      const hunks = await hunkCount(machine, file);
      await onFiles(name, async () => file && { ...chat, file, hunk: 0 }, 'draft_changed');
      // Before a fault, the draft can have been merged with an edit on disk. Told to look again, the user does.
      const now = await draft();
      if (toldToLookAgain && now && (await hunkCount(machine, now)) === hunks)
        await machine.invoke(name, { ...chat, file: now, hunk: 0 });
      break;
    }
    case 'undo':
    case 'redo': {
      const sets = await machine.db.changeSets.where({ chatId }).sortBy('createdAt');
      const turn = sets.at(-1)?.turnId;
      const input = async () => (turn ? { ...chat, turn_id: turn } : undefined);
      await onFiles(`${act.kind}_turn`, input, `nothing_to_${act.kind}`);
      break;
    }
    case 'edit on disk':
      world.folder.write({ [LONG_FILE]: `The user’s own line\n${world.folder.read(LONG_FILE)}` });
  }
  return settle();
}
