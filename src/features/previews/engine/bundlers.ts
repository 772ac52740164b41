import { LRUCache } from 'lru-cache';
import { found } from '@/base/errors';
import type { Context } from '@/core/operations/operation';
import { denied, policyOf } from '@/core/operations/policy';
import type { Assistant, Place } from '@/features/commands/contract';
import { headerOf, type HttpRequest, type HttpResponse } from '@/sandbox/kernel/http';
import { STAND_INS } from '@/sandbox/kernel/stand-in-names';

const BUILD_SECONDS = 180;

/** A bundler that stays has parsed the packages already, which is most of a first build. */
const bundlers = new LRUCache<string, Promise<Assistant>>({
  max: 3,
  ttl: 10 * 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
  dispose: (bundler) =>
    void bundler.then(
      ({ end }) => end(),
      () => {},
    ),
});

export async function askBundler(
  context: Context<'sandbox' | 'search'>,
  { chatId, side }: Place,
  root: string,
  request: HttpRequest,
): Promise<HttpResponse> {
  // It runs the project's configuration.
  if (policyOf({ name: 'run_command', risk: 'sandbox' }, context.settings) === 'deny')
    throw denied('run_command');
  const key = JSON.stringify([chatId, side, root]);
  const kept = bundlers.get(key);
  let bundler = await kept?.catch(() => undefined);
  if (headerOf(request.headers, 'accept')?.includes('text/html')) await bundler?.refresh();
  if (!bundler || bundler.isOver()) {
    const start = found(context.hooks.find((hook) => hook.startAssistant)?.startAssistant, 'sandbox');
    const source = `cd '${root.replaceAll("'", "'\\''")}' && node ${STAND_INS}/bundler/main.js`;
    if (bundlers.get(key) === kept) bundlers.set(key, start({ chatId, side }, source, context));
    bundler = await found(bundlers.get(key), 'bundler');
  }
  const late = AbortSignal.timeout(BUILD_SECONDS * 1000);
  return bundler.ask(
    (revision) => ({ ...request, headers: [...request.headers, ['X-Revision', String(revision)]] }),
    AbortSignal.any([context.signal, late]),
  );
}
