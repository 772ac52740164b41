import { useEffect, useState } from 'react';
import { useErrorBoundary } from 'react-error-boundary';
import type { OperationForm } from '@/features/tools/engine/list-operations';
import { invoke } from '@/kit/engine';

/** By name. Undefined while loading. */
export function useOperations(): OperationForm[] | undefined {
  const [operations, setOperations] = useState<OperationForm[]>();
  const { showBoundary } = useErrorBoundary();
  useEffect(() => {
    invoke('list_operations', {}).then(
      (all) => setOperations(all.sort((a, b) => (a.name < b.name ? -1 : 1))),
      showBoundary,
    );
  }, [showBoundary]);
  return operations;
}
