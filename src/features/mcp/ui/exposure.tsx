import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, type ReactElement } from 'react';
import { pairingCode } from '@/features/mcp/contract';
import { act, attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { useDevice } from '@/kit/use-device';

const { modelContext } = document as {
  modelContext?: { registerTool: (tool: object, options: { signal: AbortSignal }) => Promise<void> };
};

export const hasWebMcp = modelContext !== undefined;

async function offerToBrowser(signal: AbortSignal): Promise<void> {
  for (const tool of await invoke('list_exposed_tools', {})) {
    const execute = (input: unknown): Promise<unknown> =>
      invoke('call_from_web_mcp', { name: tool.name, input });
    if (!signal.aborted) await modelContext?.registerTool({ ...tool, execute }, { signal });
  }
}

/** On every screen: offers the tools through WebMCP while that is on, and asks about agents that want to pair. */
export function Exposure(): ReactElement[] | undefined {
  const webMcp = useDevice('exposure')?.webMcp;
  useEffect(() => {
    const offer = new AbortController();
    if (webMcp && hasWebMcp) void attempt(() => offerToBrowser(offer.signal));
    return () => offer.abort();
  }, [webMcp]);
  return useLiveQuery(() => db.pairings.where({ confirmed: 0 }).toArray())?.map(({ id, client }) => (
    <div key={id} className="border-b p-2">
      <Notice tone="accent" text={t('mcp.pairing', { client, code: pairingCode({ id }) })}>
        <Button variant="primary" onClick={() => act('decide_pairing', { id, confirm: true })}>
          {t('mcp.pair')}
        </Button>
        <Button onClick={() => act('decide_pairing', { id, confirm: false })}>{t('folders.deny')}</Button>
      </Notice>
    </div>
  ));
}
