import { DeskhandError } from '@/base/errors';
import type { Assistant, Place } from '@/features/commands/contract';
import { INSTALL_RECORD, LiveFiles } from './live-files';
import { Service, type Runner } from './service';

const SECONDS = 120;
const KEPT_LOG = 2000;

export async function startAssistant(place: Place, source: string, context: Runner): Promise<Assistant> {
  const live = await LiveFiles.open(context, place);
  let [log, revision] = ['', 0];

  async function launch(): Promise<{ service: Service; port: number }> {
    const service = new Service(context, live, {
      source,
      seconds: SECONDS,
      probe: { method: 'OPTIONS', path: '*', headers: [] },
      print: (text) => (log = (log + text).slice(-KEPT_LOG)),
      claim: async () => null,
    });
    const port = await service.whenUp();
    if (typeof port === 'number') return { service, port };
    const cause = port.why === 'failed' ? port.cause : log.trim() || port.why;
    throw new DeskhandError('server_failed', cause, { cause });
  }

  const { service, port } = await launch();
  const end = (): void => service.end({ why: 'stopped' });
  return {
    end,
    isOver: () => service.isOver,
    async refresh() {
      const changed = await live.refresh();
      // The kernel keeps installed packages for good.
      if (changed.some((path) => INSTALL_RECORD.test(path))) end();
      if (changed.length > 0) [service.isOutdated, revision] = [true, revision + 1];
    },
    ask: (request, signal) =>
      service.ask(port, request(revision), signal).catch((error: Error) => {
        signal.throwIfAborted();
        const cause = `${error.message} ${log}`.trim();
        throw new DeskhandError('server_failed', cause, { cause });
      }),
  };
}
