import { useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { toFailure, type Failure } from '@/base/errors';
import type { McpServer } from '@/features/mcp/contract';
import { Dialog } from '@/kit/dialog';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { FailureNotice } from '@/kit/load-failure';
import { Notice } from '@/kit/notice';
import { SaveRow } from '@/kit/typed/notices';
import { keyOfRow } from '@/kit/typed/store';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';
import { redirectUrl } from './sign-in';
import { startSignIn } from './sign-in-controls';

/** The key under which the form of a server, or of a new one, keeps its typing. */
export function formKeyOf(server?: McpServer): string {
  return server ? keyOfRow('mcpServers', server.id) : 'new-mcp-server';
}

export function ServerForm({ server, onClose }: { server?: McpServer; onClose: () => void }): ReactElement {
  const [busy, start] = useTask();
  const [failure, setFailure] = useState<Failure>();
  /** Set once the server has asked for a sign-in. */
  const [signIn, setSignIn] = useState<{ needsClient: boolean }>();
  const saved = {
    name: server?.name ?? '',
    url: server?.url ?? '',
    headers: '',
    clientId: '',
    clientSecret: '',
  };
  const typed = useTyped(formKeyOf(server), saved, { secret: ['headers', 'clientSecret'] });
  async function save(): Promise<void> {
    const field = (name: keyof typeof saved): string | undefined => typed.values[name].trim() || undefined;
    const input = {
      id: server?.id,
      name: field('name')?.replace(/ +/g, '-') ?? '',
      url: field('url') ?? '',
      headers: field('headers'),
    };
    setFailure(undefined);
    try {
      if (signIn) {
        const client = { client_id: field('clientId'), client_secret: field('clientSecret') };
        // At once, or the browser would ask about the typed secrets as the page leaves.
        await startSignIn({ ...input, ...client }, () => flushSync(typed.discard));
      } else if (await typed.save(() => invoke('save_mcp_server', input))) onClose();
    } catch (error) {
      const { code } = toFailure(error);
      if (code === 'mcp_sign_in' || code === 'mcp_needs_client')
        setSignIn({ needsClient: code === 'mcp_needs_client' });
      else setFailure(toFailure(error));
    }
  }
  return (
    <Dialog holdsTyping title={server?.name ?? t('mcp.add')} onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          start(save);
        }}
      >
        <Field label={t('mcp.name')} hint={t('mcp.name.hint')}>
          <Input
            required
            autoFocus
            pattern="[A-Za-z0-9\- ]{1,24}"
            title={t('mcp.name.hint')}
            {...typed.bind('name')}
          />
        </Field>
        <Field label={t('mcp.url')}>
          <Input
            type="url"
            required
            placeholder="https://example.com/mcp"
            {...typed.bind('url')}
            onInput={() => setSignIn(undefined)}
          />
        </Field>
        <Field label={t('mcp.headers')} hint={t(server ? 'mcp.headers.kept' : 'mcp.headers.hint')}>
          <Textarea
            rows={2}
            spellCheck={false}
            autoComplete="off"
            placeholder="Authorization: Bearer …"
            className="font-mono text-xs"
            {...typed.bind('headers')}
            onInput={() => setSignIn(undefined)}
          />
        </Field>
        {signIn && (
          <Notice
            tone="accent"
            text={t(signIn.needsClient ? 'mcp.client.hint' : 'mcp.signIn.hint', { url: redirectUrl() })}
          />
        )}
        {signIn?.needsClient && (
          <div className="grid grid-cols-2 gap-3">
            <Field label={t('mcp.client.id')}>
              <Input {...typed.bind('clientId')} required autoComplete="off" />
            </Field>
            <Field label={t('mcp.client.secret')}>
              <Input {...typed.bind('clientSecret')} type="password" autoComplete="off" />
            </Field>
          </div>
        )}
        {failure && <FailureNotice failure={failure} again={() => start(save)} />}
        <SaveRow
          typed={typed}
          busy={busy}
          label={t(busy ? 'mcp.connecting' : signIn ? 'mcp.signIn' : 'mcp.connect')}
        />
      </form>
    </Dialog>
  );
}
