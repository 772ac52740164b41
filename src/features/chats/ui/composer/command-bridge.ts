import { useEffect } from 'react';
import type { CommandContext } from '@/features/chats/contract';
import { attempt } from '@/kit/attempt';
import { parseCommand } from './commands';

interface Lent extends CommandContext {
  /** Sends a message, or runs a command. */
  handle: (text: string, steer: boolean) => Promise<void>;
}

/** A slash command needs the composer's chat and menus, so the composer on screen lends them. */
let lent: Lent | undefined;

export const composerOnScreen = (): Lent | undefined => lent;

export function useLendCommands(context: Lent): void {
  useEffect(() => {
    lent = context;
    return () => void (lent = undefined);
  });
}

export function runInComposer(line: string): void {
  // Once the palette has closed and given the focus back, which would shut a menu that the command opens.
  requestAnimationFrame(() =>
    attempt(async () => {
      const parsed = parseCommand(line);
      if (parsed && lent) await parsed.command.run(parsed.argument, lent);
    }),
  );
}
