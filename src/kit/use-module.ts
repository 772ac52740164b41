import { useEffect, useState } from 'react';

const loaded = new WeakMap<object, unknown>();

/**
 * Code that loads once it is `wanted`. Suspense holds back what it has waited for by up to 300 ms, which is
 * too long for the answer to a click. A failure to load goes to the nearest pane.
 */
export function useModule<Module>(load: () => Promise<Module>, wanted = true): Module | undefined {
  const [module, setModule] = useState(() => loaded.get(load) as Module | undefined);
  useEffect(() => {
    if (!wanted) return;
    load().then(
      (result) => {
        loaded.set(load, result);
        setModule(() => result);
      },
      (error: unknown) =>
        setModule(() => {
          throw error;
        }),
    );
  }, [load, wanted]);
  return module;
}
