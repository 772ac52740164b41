import { Check, Gauge, X } from 'lucide-react';
import { useId, type ReactElement } from 'react';
import { DeskhandError } from '@/base/errors';
import { factsOf } from '@/core/models/facts';
import type { ModelFacts, ModelInfo, ModelRef, Profile } from '@/core/models/records';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { invoke } from '@/kit/engine';
import { Field, Input, Select } from '@/kit/field';
import { formatTime, t } from '@/kit/i18n';
import { Spinner } from '@/kit/states';
import { ChangedMeanwhile, DiscardButton } from '@/kit/typed/notices';
import { keyOfRow } from '@/kit/typed/store';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';

const ABILITIES = ['streaming', 'tools', 'parallelTools', 'vision'] as const;
const SIGHT = ['auto', 'yes', 'no'] as const;
type Sight = (typeof SIGHT)[number];

function sightOf(vision: boolean | undefined): Sight {
  return vision === undefined ? 'auto' : vision ? 'yes' : 'no';
}

type NumberName = 'contextWindow' | 'maxOutput' | 'input' | 'output' | 'cacheRead';

function numberIn(facts: ModelFacts, name: NumberName): number | undefined {
  return name === 'contextWindow' || name === 'maxOutput' ? facts[name] : facts.prices?.[name];
}

function ownFacts({ sight, ...texts }: Record<NumberName, string> & { sight: Sight }): ModelFacts {
  const number = (name: NumberName): number | undefined => (texts[name] ? Number(texts[name]) : undefined);
  const [input, output, cacheRead] = [number('input'), number('output'), number('cacheRead')];
  const priced = input !== undefined && output !== undefined;
  if (!priced && (input ?? output ?? cacheRead) !== undefined)
    throw new DeskhandError('half_priced', 'Give both the input and the output price.');
  return {
    contextWindow: number('contextWindow'),
    maxOutput: number('maxOutput'),
    vision: sight === 'auto' ? undefined : sight === 'yes',
    prices: priced ? { input, output, cacheRead } : undefined,
  };
}

function ProbeResult({ profile }: { profile: Profile }): ReactElement {
  return (
    <>
      <ul aria-label={t('probe.profile')} className="grid grid-cols-2 gap-1">
        {ABILITIES.map((ability) => (
          <li key={ability} className="flex items-center gap-1.5">
            {profile[ability] ? <Check className="text-good" /> : <X className="text-muted" />}
            {t(`probe.${ability}`, { answer: t(profile[ability] ? 'facts.sight.yes' : 'facts.sight.no') })}
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted">
        {t('probe.when', { time: formatTime(profile.at), ms: profile.firstTokenMs })}
      </p>
    </>
  );
}

/** The key under which a model's dialog keeps its typing. */
export function factsKeyOf({ providerId, model }: ModelRef): string {
  return `${keyOfRow('providers', providerId)}:${encodeURIComponent(model)}`;
}

/** What is known of one model, and where the user can overrule it. */
export function ModelDialog({
  providerId,
  info,
  onClose,
}: {
  providerId: string;
  info: ModelInfo;
  onClose: () => void;
}): ReactElement {
  const formId = useId();
  const [probing, startProbe] = useTask();
  const [saving, startSave] = useTask();
  const model = { providerId, model: info.id };
  const { own = {}, profile } = info;
  const known = factsOf({ ...info, own: undefined });
  const textOf = (name: NumberName): string => String(numberIn(own, name) ?? '');
  const typed = useTyped(factsKeyOf(model), {
    contextWindow: textOf('contextWindow'),
    maxOutput: textOf('maxOutput'),
    input: textOf('input'),
    output: textOf('output'),
    cacheRead: textOf('cacheRead'),
    sight: sightOf(own.vision),
  });
  const field = (name: NumberName, min: number): ReactElement => (
    <Field label={t(`facts.field.${name}`)}>
      <Input
        type="number"
        min={min}
        step={min ? 1 : 'any'}
        placeholder={String(numberIn(known, name) ?? t('facts.unknown'))}
        {...typed.bind(name)}
      />
    </Field>
  );
  const actions = (
    <>
      <DiscardButton typed={typed} />
      <Button type="submit" form={formId} variant="primary" disabled={saving}>
        {t('common.save')}
      </Button>
    </>
  );
  return (
    <Dialog holdsTyping={typed.isTyped} title={info.id} actions={actions} onClose={onClose}>
      <p className="text-muted">{t('facts.hint')}</p>
      <form
        id={formId}
        className="grid grid-cols-2 gap-3 [&_select]:w-full"
        onSubmit={(event) => {
          event.preventDefault();
          startSave(async () => {
            if (await typed.save(() => invoke('save_model', { model, own: ownFacts(typed.values) })))
              onClose();
          });
        }}
      >
        {field('contextWindow', 1000)}
        {field('maxOutput', 16)}
        {field('input', 0)}
        {field('output', 0)}
        {field('cacheRead', 0)}
        <Field label={t('facts.field.vision')}>
          <Select
            value={typed.values.sight}
            options={SIGHT}
            labelOf={(option) =>
              option === 'auto'
                ? t('facts.asFound', { value: t(`facts.sight.${sightOf(known.vision)}`) })
                : t(`facts.sight.${option}`)
            }
            onChange={(sight) => typed.set({ sight })}
          />
        </Field>
      </form>
      <ChangedMeanwhile typed={typed} />
      <div className="space-y-2 border-t pt-3">
        <div className="flex items-center gap-3">
          <p className="flex-1 text-muted">{t('probe.hint')}</p>
          <Button
            icon={probing ? undefined : Gauge}
            disabled={probing}
            onClick={() => startProbe(() => invoke('probe_model', { model }))}
          >
            {probing && <Spinner />}
            {t('probe.run')}
          </Button>
        </div>
        {profile && <ProbeResult profile={profile} />}
      </div>
    </Dialog>
  );
}
