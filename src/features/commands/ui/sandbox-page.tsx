import { useLiveQuery } from 'dexie-react-hooks';
import { Trash2 } from 'lucide-react';
import type { ReactElement, SyntheticEvent } from 'react';
import type { Settings } from '@/core/operations/settings';
import { PACKAGE_SOURCES } from '@/features/commands/contract';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { db, useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Loading, Spinner } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { SaveRow } from '@/kit/typed/notices';
import { useTyped } from '@/kit/typed/use-typed';
import { useUnsent } from '@/kit/typed/use-unsent';
import { useTask } from '@/kit/use-task';

function Sources({ settings }: { settings: Settings }): ReactElement {
  const typed = useTyped('settings:packages', {
    index: settings.pythonIndexUrl ?? PACKAGE_SOURCES.pythonIndexUrl,
    pyodide: settings.pyodidePackagesUrl ?? PACKAGE_SOURCES.pyodidePackagesUrl,
  });
  const { index, pyodide } = typed.values;
  const [busy, start] = useTask();
  function save(event: SyntheticEvent): void {
    event.preventDefault();
    start(async () => {
      const input = { index_url: index.trim(), pyodide_url: pyodide.trim() };
      if (await typed.save(() => invoke('set_package_sources', input)))
        showToast({ text: t('sandbox.sourcesSaved') });
    });
  }
  return (
    <form className="space-y-4" onSubmit={save}>
      <Field label={t('sandbox.index')} hint={t('sandbox.indexHint')}>
        <Input type="url" required {...typed.bind('index')} />
      </Field>
      <Field label={t('sandbox.pyodide')} hint={t('sandbox.pyodideHint')}>
        <Input type="url" {...typed.bind('pyodide')} />
      </Field>
      <SaveRow typed={typed} busy={busy} label={t('sandbox.saveSources')} />
    </form>
  );
}

function Packages(): ReactElement {
  const packages = useLiveQuery(() => db.pythonPackages.toArray());
  const { text: wanted, setText: setWanted } = useUnsent('new-packages');
  const [busy, start] = useTask();
  function install(event: SyntheticEvent): void {
    event.preventDefault();
    start(async () => {
      await invoke('install_python_packages', { packages: wanted.trim().split(/\s+/) });
      setWanted('');
    });
  }
  return (
    <section className="space-y-2">
      <h2 className="font-semibold">{t('sandbox.packages')}</h2>
      <form className="flex items-center gap-2" onSubmit={install}>
        <Input
          aria-label={t('sandbox.packageNames')}
          placeholder="openpyxl pandas"
          value={wanted}
          onChange={({ target }) => setWanted(target.value)}
        />
        {busy && <Spinner />}
        <Button type="submit" disabled={busy || !wanted.trim()}>
          {t('sandbox.install')}
        </Button>
      </form>
      {packages?.length === 0 && <p className="text-muted">{t('sandbox.noPackages')}</p>}
      <ul className="divide-y rounded-lg border empty:hidden">
        {packages?.map(({ name, version }) => (
          <li key={name} className="flex items-center gap-2 py-1 pr-1 pl-3">
            <span className="font-medium">{name}</span>
            <span className="flex-1 text-muted">{version}</span>
            <IconButton
              icon={Trash2}
              label={t('sandbox.remove', { name })}
              onClick={() => act('remove_python_package', { name })}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function SandboxPage(): ReactElement {
  const settings = useSettings();
  if (!settings) return <Loading />;
  return (
    <div className="space-y-8">
      <p className="text-muted">{t('sandbox.intro')}</p>
      <Packages />
      <Sources settings={settings} />
    </div>
  );
}
