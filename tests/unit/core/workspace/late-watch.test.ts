import { expect, onTestFinished, test, vi } from 'vitest';
import { withWatch } from '@/core/workspace/disk/watched-disk';

test('an urgent listing does not wait for a slow watch, and misses no change from before it began', async () => {
  let begin = () => {};
  const begun = new Promise<void>((resolve) => (begin = resolve));
  vi.stubGlobal(
    'FileSystemObserver',
    class {
      observe = () => begun;
    },
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  let onDisk = ['old'];
  const open = async () => onDisk.map((name) => ({ name, kind: 'directory' }));
  const folder = { id: 'a', name: 'shop', handle: { queryPermission: async () => 'granted' } };
  const disk = withWatch(() => ({ open }) as never)(folder as never);
  const names = async () => (await disk.recall('/shop')).map(({ name }) => name);

  const before = await disk.revision({ isUrgent: true });
  expect(await names()).toEqual(['old']);
  onDisk = ['new', 'old'];
  begin();
  const after = await disk.revision({ isUrgent: true });
  expect(after).not.toBe(before);
  expect(await names()).toEqual(['new', 'old']);
  expect(await disk.revision({ isUrgent: true })).toBe(after);
});
