import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement } from 'react';
import { DEFAULT_RELAY_PORT, pairingCode } from '@/features/mcp/contract';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { Checkbox, Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { CodeBlock } from '@/kit/markdown/code-block';
import { Rows, Section } from '@/kit/page';
import { useDevice } from '@/kit/use-device';
import { hasWebMcp } from './exposure';

export function OtherAgents(): ReactElement | null {
  const exposure = useDevice('exposure');
  const pairings = useLiveQuery(() => db.pairings.where({ confirmed: 1 }).toArray());
  const [port, setPort] = useState(DEFAULT_RELAY_PORT);
  if (exposure === undefined) return null;
  const { relayPort = null, webMcp = false } = exposure ?? {};
  const set = (changes: object): void =>
    act('set_exposure', { relay_port: relayPort, web_mcp: webMcp, ...changes });
  const command = `deskhand mcp --print-config --origin ${location.origin}${relayPort === DEFAULT_RELAY_PORT ? '' : ` --port ${relayPort}`}`;
  return (
    <Section title={t('mcp.others')} hint={t('mcp.others.hint')}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Checkbox
          label={t('mcp.relay')}
          checked={relayPort !== null}
          onChange={({ target }) => set({ relay_port: target.checked ? port : null })}
        />
        <label className="flex items-center gap-2 whitespace-nowrap text-muted">
          {t('mcp.port')}
          <Input
            type="number"
            min={1024}
            max={65_535}
            className="max-w-24 text-ink"
            disabled={relayPort !== null}
            value={relayPort ?? port}
            onChange={({ target }) => setPort(target.valueAsNumber || 0)}
          />
        </label>
      </div>
      {relayPort !== null && (
        <>
          <p className="text-muted">{t('mcp.relay.hint')}</p>
          <CodeBlock language="bash" code={command} closed />
          <Rows items={pairings ?? []} empty={t('mcp.noPairings')}>
            {(pairing) => (
              <li key={pairing.id} className="flex items-center gap-2 py-1 pr-1 pl-3">
                <span className="truncate">{pairing.client}</span>
                <code className="flex-1 text-xs text-muted">{pairingCode(pairing)}</code>
                <Button
                  variant="ghost"
                  onClick={() => act('decide_pairing', { id: pairing.id, confirm: false })}
                >
                  {t('mcp.unpair')}
                </Button>
              </li>
            )}
          </Rows>
        </>
      )}
      <Checkbox
        label={t(hasWebMcp ? 'mcp.webMcp' : 'mcp.noWebMcp')}
        disabled={!hasWebMcp}
        checked={webMcp}
        onChange={({ target }) => set({ web_mcp: target.checked })}
      />
    </Section>
  );
}
