import { useState, type ReactElement } from 'react';
import { toFailure, type Failure } from '@/base/errors';
import type { McpServer } from '@/features/mcp/contract';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { describeFailure, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { useTask } from '@/kit/use-task';
import { redirectUrl } from './sign-in';
import { startSignIn } from './sign-in-controls';

export function ServerForm({ server, onClose }: { server?: McpServer; onClose: () => void }): ReactElement {
  const [busy, start] = useTask();
  const [failure, setFailure] = useState<Failure>();
  /** Set once the server has asked for a sign-in. */
  const [signIn, setSignIn] = useState<{ needsClient: boolean }>();
  async function save(form: FormData): Promise<void> {
    const field = (name: string): string | undefined =>
      (form.get(name) as string | null)?.trim() || undefined;
    const input = {
      id: server?.id,
      name: field('name')?.replace(/ +/g, '-') ?? '',
      url: field('url') ?? '',
      headers: field('headers'),
    };
    setFailure(undefined);
    try {
      if (signIn)
        await startSignIn({ ...input, client_id: field('clientId'), client_secret: field('clientSecret') });
      else await invoke('save_mcp_server', input).then(onClose);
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
          const form = new FormData(event.currentTarget);
          start(() => save(form));
        }}
      >
        <Field label={t('mcp.name')} hint={t('mcp.name.hint')}>
          <Input
            name="name"
            required
            autoFocus
            pattern="[A-Za-z0-9\- ]{1,24}"
            title={t('mcp.name.hint')}
            defaultValue={server?.name}
          />
        </Field>
        <Field label={t('mcp.url')}>
          <Input
            name="url"
            type="url"
            required
            placeholder="https://example.com/mcp"
            defaultValue={server?.url}
            onChange={() => setSignIn(undefined)}
          />
        </Field>
        <Field label={t('mcp.headers')} hint={t(server ? 'mcp.headers.kept' : 'mcp.headers.hint')}>
          <Textarea
            name="headers"
            rows={2}
            spellCheck={false}
            autoComplete="off"
            placeholder="Authorization: Bearer …"
            className="font-mono text-xs"
            onChange={() => setSignIn(undefined)}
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
              <Input name="clientId" required autoComplete="off" />
            </Field>
            <Field label={t('mcp.client.secret')}>
              <Input name="clientSecret" type="password" autoComplete="off" />
            </Field>
          </div>
        )}
        {failure && <Notice tone="bad" text={describeFailure(failure)} />}
        <Button type="submit" variant="primary" disabled={busy}>
          {t(busy ? 'mcp.connecting' : signIn ? 'mcp.signIn' : 'mcp.connect')}
        </Button>
      </form>
    </Dialog>
  );
}
