import { useLiveQuery } from 'dexie-react-hooks';
import { useRef, type ReactElement } from 'react';
import { DEFAULT_RELAY_PORT, pairingCode, type Exposure } from '@/features/mcp/contract';
import { act, attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Checkbox, Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { CodeBlock } from '@/kit/markdown/code-block';
import { Rows, Section } from '@/kit/page';
import { ChangedMeanwhile } from '@/kit/typed/notices';
import { useTyped } from '@/kit/typed/use-typed';
import { useDevice } from '@/kit/use-device';
import { hasWebMcp } from './exposure';

export function OtherAgents(): ReactElement | null {
  const exposure = useDevice('exposure');
  return exposure === undefined ? null : <Ways {...(exposure ?? { relayPort: null, webMcp: false })} />;
}

function Ways({ relayPort, lastPort = DEFAULT_RELAY_PORT, webMcp }: Exposure): ReactElement {
  const pairings = useLiveQuery(() => db.pairings.where({ confirmed: 1 }).toArray());
  const typed = useTyped('settings:relayPort', { port: String(relayPort ?? lastPort) });
  const portField = useRef<HTMLInputElement>(null);
  const set = (changes: object): Promise<void> =>
    invoke('set_exposure', { relay_port: relayPort, web_mcp: webMcp, ...changes });
  function turnRelay(isOn: boolean): void {
    if (!isOn || portField.current?.reportValidity())
      void attempt(() => typed.save(() => set({ relay_port: isOn ? Number(typed.values.port) : null })));
  }
  const command = `deskhand mcp --print-config --origin ${location.origin}${relayPort === DEFAULT_RELAY_PORT ? '' : ` --port ${relayPort}`}`;
  return (
    <Section title={t('mcp.others')} hint={t('mcp.others.hint')}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Checkbox
          label={t('mcp.relay')}
          checked={relayPort !== null}
          onChange={({ target }) => turnRelay(target.checked)}
        />
        <label className="flex items-center gap-2 whitespace-nowrap text-muted">
          {t('mcp.port')}
          <Input
            type="number"
            min={1024}
            max={65_535}
            className="max-w-24 text-ink"
            disabled={relayPort !== null}
            ref={portField}
            required
            {...typed.bind('port')}
          />
        </label>
      </div>
      <ChangedMeanwhile typed={typed} />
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
        onChange={({ target }) => attempt(() => set({ web_mcp: target.checked }))}
      />
    </Section>
  );
}
