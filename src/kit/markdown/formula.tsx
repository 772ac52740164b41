import type { ReactElement } from 'react';
import { useModule } from '@/kit/use-module';

const load = (): Promise<typeof import('./typeset')> => import('./typeset');

/** Its source stands in until the typesetter has loaded. */
export function Formula({ tex, displayed }: { tex: string; displayed: boolean }): ReactElement {
  const Typeset = useModule(load)?.Typeset;
  return Typeset ? <Typeset tex={tex} displayed={displayed} /> : <code>{tex}</code>;
}
