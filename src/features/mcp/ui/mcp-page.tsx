import { useLiveQuery } from 'dexie-react-hooks';
import { Pencil, Plus, RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import type { McpServer } from '@/features/mcp/contract';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { DeleteButton } from '@/kit/confirm-dialog';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Checkbox } from '@/kit/field';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import { Rows, Section } from '@/kit/page';
import { Loading } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { useReopenedOf } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';
import { OtherAgents } from './other-agents';
import { formKeyOf, ServerForm } from './server-form';
import { FinishSignIn, SignInButtons } from './sign-in-controls';

function ServerRow({ server, onEdit }: { server: McpServer; onEdit: () => void }): ReactElement {
  const { id, name, url, enabled, tools } = server;
  const [busy, start] = useTask();
  const refresh = async (): Promise<void> =>
    showToast({ text: t('mcp.tools', { count: await invoke('refresh_mcp_server', { id }) }) });
  return (
    <li className="px-3 py-2">
      <div className="flex items-center gap-1">
        <span className="font-medium">
          <Checkbox
            label={name}
            checked={enabled}
            onChange={({ target }) => act('enable_mcp_server', { id, enabled: target.checked })}
          />
        </span>
        <span className="flex-1 truncate pl-1 text-muted">{url}</span>
        <IconButton
          icon={RefreshCw}
          label={t('mcp.refresh')}
          disabled={busy}
          onClick={() => start(refresh)}
        />
        <IconButton icon={Pencil} label={t('common.edit')} onClick={onEdit} />
        <DeleteButton
          name={name}
          text={t('mcp.deleteText')}
          onConfirm={() => invoke('remove_mcp_server', { id })}
        />
      </div>
      {server.oauth && <SignInButtons server={server} />}
      <Fold summary={t('mcp.tools', { count: tools.length })}>
        {tools.map((tool) => (
          <p key={tool.name} className="text-xs text-muted wrap-anywhere">
            <code className="text-ink">{tool.name}</code> {tool.description}
          </p>
        ))}
      </Fold>
    </li>
  );
}

export function McpPage(): ReactElement {
  const servers = useLiveQuery(() => db.mcpServers.toArray());
  const [open, setOpen] = useReopenedOf([undefined, ...(servers ?? [])].map(formKeyOf));
  if (!servers) return <Loading />;
  const edited = servers.find((server) => formKeyOf(server) === open);
  return (
    <>
      <FinishSignIn />
      <Section
        title={t('mcp.servers')}
        hint={t('mcp.servers.hint')}
        actions={
          <Button icon={Plus} onClick={() => setOpen(formKeyOf())}>
            {t('mcp.add')}
          </Button>
        }
      >
        <Rows items={servers}>
          {(server) => (
            <ServerRow key={server.id} server={server} onEdit={() => setOpen(formKeyOf(server))} />
          )}
        </Rows>
      </Section>
      <OtherAgents />
      {open === formKeyOf(edited) && <ServerForm server={edited} onClose={() => setOpen(null)} />}
    </>
  );
}
