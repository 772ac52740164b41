import { useLiveQuery } from 'dexie-react-hooks';
import { AppWindow } from 'lucide-react';
import type { ReactElement } from 'react';
import { segmentsOf } from '@/base/paths';
import type { Target } from '@/features/previews/contract';
import { invoke } from '@/kit/engine';
import { Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import { actionOf, Slot } from '@/kit/slots';
import { EmptyState, Loading } from '@/kit/states';
import { useFromDisk, useRevision } from '@/kit/use-files';
import { PagePreview } from './page-preview';
import { targetAt, useShown } from './shown';

const keyOf = (target: Target): string => ('url' in target ? target.url : target.path);
const labelOf = (target: Target): string =>
  'url' in target ? target.url.replace(/^http:\/\/|\/$/g, '') : segmentsOf(target.path).slice(1).join('/');

export function AppTab({ chatId }: { chatId: string }): ReactElement {
  const pages = useFromDisk(useRevision(chatId), () => invoke('list_pages', {}, chatId));
  const servers = useLiveQuery(() => actionOf('commands.serversOf')(chatId), [chatId]);
  const chosen = useShown((all) => all[chatId]);
  const show = (target?: Target): void => useShown.setState({ [chatId]: target });
  const offered = [
    ...(servers ?? [])
      .toReversed()
      .flatMap(({ port, state }) => (port && state !== 'ended' ? targetAt(port) : [])),
    ...(pages.value ?? []).map((path) => ({ path })),
  ];
  const target = chosen ?? offered[0];
  const targets = new Map([...offered, ...(target ? [target] : [])].map((one) => [keyOf(one), one]));

  function content(): ReactElement {
    if (!servers || (!pages.value && !pages.failure)) return <Loading />;
    if (!target && pages.failure) return <LoadFailure failure={pages.failure} reload={pages.reload} />;
    if (!target)
      return <EmptyState icon={AppWindow} title={t('preview.none')} text={t('preview.noneHint')} />;
    return (
      <PagePreview key={keyOf(target)} chatId={chatId} target={target}>
        <Select
          aria-label={t('preview.which')}
          className="max-w-44"
          value={keyOf(target)}
          options={[...targets.keys()]}
          labelOf={(key) => labelOf(targets.get(key) ?? target)}
          onChange={(key) => show(targets.get(key))}
        />
      </PagePreview>
    );
  }
  return (
    <>
      <div className="flex min-h-0 flex-1 flex-col">{content()}</div>
      <Slot of="commands.servers" chatId={chatId} onOpen={(port) => show(targetAt(port))} />
    </>
  );
}
