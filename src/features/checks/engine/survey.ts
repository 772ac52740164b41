import { DeskhandError } from '@/base/errors';
import type { Situation } from '@/core/chat/records';
import type { FileStore } from '@/core/workspace/disk/disk';
import type { Workspace } from '@/core/workspace/workspace';
import { setupOfChat } from './setup';

/** Tells the model which commands count as the project's checks, and what a tab cannot check. */
export async function survey(store: FileStore, workspace: Workspace): Promise<Situation> {
  try {
    const { commands = [], unrunnable = [] } = (await setupOfChat(store, workspace)) ?? {};
    const lines = [
      ...(commands.length > 0 ? ['After your last edit, run each as it is written:'] : []),
      ...commands.map((command) => `- ${command}`),
      ...(unrunnable.length > 0 ? [`The sandbox cannot run: ${unrunnable.join(', ')}.`] : []),
    ];
    return { Checks: lines.join('\n') };
  } catch (error) {
    // The folder cannot be read at the moment, so what the model was told stands.
    if (error instanceof DeskhandError) return {};
    throw error;
  }
}
