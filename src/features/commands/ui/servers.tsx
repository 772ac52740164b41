import { useLiveQuery } from 'dexie-react-hooks';
import { RotateCw, Square } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { hasCode } from '@/base/errors';
import { serverChannelOf, type Server } from '@/features/commands/contract';
import { attempt } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button, IconButton } from '@/kit/button';
import { AddLine } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import type { Slots } from '@/kit/slots';
import { serversOf } from './servers-of';

const WATCH_MS = 60_000;
const TONES = { starting: 'accent', running: 'good', broken: 'bad', ended: 'plain' } as const;

/** Its row says why it did not start. */
function unlessShown(error: unknown): undefined {
  if (!hasCode(error, 'server_failed')) throw error;
}

function ServerRow({ server, onOpen }: { server: Server; onOpen: (port: number) => void }): ReactElement {
  const { id, chatId, command, state, ending, port, log } = server;
  const control = (action: 'stop' | 'restart'): unknown =>
    attempt(() => invoke('control_server', { id, action }, chatId).catch(unlessShown));
  const hasFailed = ending !== undefined && !/^(stopped|unwatched|tabClosed)$/.test(ending.why);
  return (
    <li aria-label={command}>
      <div className="flex items-center gap-1.5">
        <Badge tone={hasFailed ? 'bad' : TONES[state]}>{t(`servers.${state}`)}</Badge>
        <span className="min-w-0 flex-1 truncate font-mono text-xs">{command}</span>
        {state === 'running' && port && (
          <Button variant="ghost" onClick={() => onOpen(port)}>
            localhost:{port}
          </Button>
        )}
        <IconButton icon={RotateCw} label={t('servers.restart')} onClick={() => control('restart')} />
        <IconButton
          icon={Square}
          label={t('servers.stop')}
          disabled={state === 'ended'}
          onClick={() => control('stop')}
        />
      </div>
      {ending && ending.why !== 'stopped' && (
        <p className="text-xs text-muted">{t(`servers.why.${ending.why}`, { ...ending })}</p>
      )}
      {log && (
        <Fold key={String(hasFailed)} summary={t('servers.log')} defaultOpen={hasFailed}>
          {/* Reversed, so that it stays at its end until the user scrolls. */}
          <div
            tabIndex={0}
            className="flex max-h-36 flex-col-reverse overflow-auto rounded-lg border bg-sunken px-3 py-2"
          >
            <pre className="text-xs leading-5 whitespace-pre-wrap wrap-anywhere">{log.trim()}</pre>
          </div>
        </Fold>
      )}
    </li>
  );
}

export function Servers({ chatId, onOpen }: Slots['commands.servers']): ReactElement {
  const servers = useLiveQuery(() => serversOf(chatId), [chatId]) ?? [];
  useEffect(() => {
    const channel = new BroadcastChannel(serverChannelOf(chatId));
    const tell = (): void => (document.hidden ? undefined : channel.postMessage('watched'));
    const clock = setInterval(tell, WATCH_MS);
    tell();
    return () => (clearInterval(clock), channel.close());
  }, [chatId]);
  async function start(command: string): Promise<void> {
    const port = await invoke('start_server', { command }, chatId).catch(unlessShown);
    if (port) onOpen(port);
  }
  return (
    <section
      aria-label={t('servers.title')}
      className="max-h-[45%] shrink-0 space-y-1.5 overflow-y-auto border-t px-3 py-2"
    >
      {servers.length > 0 && (
        <ul className="space-y-1">
          {servers.map((server) => (
            <ServerRow key={server.id} server={server} onOpen={onOpen} />
          ))}
        </ul>
      )}
      <AddLine keep={`${chatId}:server`} label={t('servers.start')} onAdd={start} />
    </section>
  );
}
