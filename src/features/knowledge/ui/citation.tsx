import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { BadgeCheck, History, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { checkCitation, type CitationCheck } from '@/features/knowledge/citations';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { SourceDialog } from './source-dialog';

const LOOKS = {
  verified: { icon: BadgeCheck, color: 'bg-good-soft text-good' },
  changed: { icon: History, color: 'bg-warn-soft text-warn' },
  unverified: { icon: TriangleAlert, color: 'bg-bad-soft text-bad' },
};

/** Opens the source at the quote. */
export function CheckButton({ state, sourceId, quote }: CitationCheck): ReactElement {
  const [open, setOpen] = useState(false);
  const name = useLiveQuery(async () => (await db.sources.get(sourceId ?? ''))?.name, [sourceId]);
  const { icon: Icon, color } = LOOKS[state];
  const label = t(`citation.${state}`);
  return (
    <>
      <button
        type="button"
        title={quote}
        aria-label={name ? `${label}: ${name}` : label}
        className={clsx(
          'inline-flex max-w-48 items-center gap-1 rounded px-1.5 align-middle text-xs leading-5',
          color,
        )}
        onClick={() => setOpen(true)}
      >
        <Icon className="size-3" />
        <span className="truncate">{state === 'verified' ? name : label}</span>
      </button>
      {open && <SourceDialog id={sourceId} quote={quote} state={state} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Checked against the stored source whenever it is shown, and again when that changes. */
export function Citation({ cited, quote }: { cited: string; quote: string }): ReactElement | undefined {
  const check = useLiveQuery(() => checkCitation(db, cited, quote), [cited, quote]);
  return check && <CheckButton {...check} />;
}
