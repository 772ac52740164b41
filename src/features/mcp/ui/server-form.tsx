import { useState, type ReactElement } from 'react';
import { toFailure } from '@/base/errors';
import type { McpServer } from '@/features/mcp/contract';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { describeFailure, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { useTask } from '@/kit/use-task';

export function ServerForm({ server, onClose }: { server?: McpServer; onClose: () => void }): ReactElement {
  const [busy, start] = useTask();
  const [fault, setFault] = useState('');
  function save(form: FormData): Promise<void> {
    const field = (name: string): string => (form.get(name) as string).trim();
    const input = {
      id: server?.id,
      name: field('name').replace(/ +/g, '-'),
      url: field('url'),
      headers: field('headers') || undefined,
    };
    return invoke('save_mcp_server', input).then(onClose, (error: unknown) =>
      setFault(describeFailure(toFailure(error))),
    );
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
          />
        </Field>
        {fault && <Notice tone="bad" text={fault} />}
        <Button type="submit" variant="primary" disabled={busy}>
          {t(busy ? 'mcp.connecting' : 'mcp.connect')}
        </Button>
      </form>
    </Dialog>
  );
}
