import { useEffect, useState } from 'react';
import { useErrorBoundary } from 'react-error-boundary';
import type { ValueOf } from '@/core/operations/names';
import { invoke } from './engine';
import { inUserLanguage } from './operation-words';

type Operations = ValueOf<'list_operations'>;

/** By name. Undefined while loading. */
export function useOperations(): Operations | undefined {
  const [operations, setOperations] = useState<Operations>();
  const { showBoundary } = useErrorBoundary();
  useEffect(() => {
    invoke('list_operations', {}).then(
      (all) => setOperations(all.map(inUserLanguage).sort((a, b) => (a.name < b.name ? -1 : 1))),
      showBoundary,
    );
  }, [showBoundary]);
  return operations;
}
