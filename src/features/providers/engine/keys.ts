import { z } from 'zod';
import { resumePaused } from '@/core/agent/runs';
import { defineUserOperation } from '@/core/operations/operation';
import { eraseSecrets, setPassphrase, unlock, vaultState } from '@/core/secrets/vault';
import { atomically } from '@/store/db';

const getKeyState = defineUserOperation({
  name: 'get_key_state',
  description: 'Say whether the API keys have a passphrase, and whether it has been entered.',
  input: z.object({}),
  risk: 'read',
  needs: ['keys'],
  run: (_input, { db, keyring }) => vaultState(db, keyring),
});

const changePassphrase = defineUserOperation({
  name: 'set_passphrase',
  description: 'Encrypt the API keys with a passphrase, or with null store them plainly again.',
  input: z.object({ passphrase: z.string().min(8).max(1000).nullable() }),
  risk: 'record',
  needs: ['keys'],
  run: ({ passphrase }, context) => setPassphrase(context, passphrase),
});

const unlockKeys = defineUserOperation({
  name: 'unlock_keys',
  description: 'Enter the passphrase, for all open tabs. Runs that waited for it go on.',
  input: z.object({ passphrase: z.string().max(1000) }),
  risk: 'record',
  needs: ['keys'],
  async run({ passphrase }, context) {
    await unlock(context, passphrase);
    await atomically(context.db, () => resumePaused(context, 'keys_locked'));
  },
});

const lockKeys = defineUserOperation({
  name: 'lock_keys',
  description: 'Forget the passphrase, in all open tabs.',
  input: z.object({}),
  risk: 'record',
  needs: ['keys'],
  run: async (_input, { keyring }) => keyring.set(null),
});

const eraseKeys = defineUserOperation({
  name: 'erase_keys',
  description: 'Erase every API key and the passphrase, for when it is forgotten.',
  input: z.object({}),
  risk: 'destructive',
  needs: ['keys'],
  run: (_input, context) => eraseSecrets(context),
});

export const keyOperations = [getKeyState, changePassphrase, unlockKeys, lockKeys, eraseKeys] as const;
