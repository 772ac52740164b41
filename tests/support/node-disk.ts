import fs from 'node:fs';
import path from 'node:path';
import { assertFileSize, folderMissing, linkInWay, notEmpty, type Disk } from '@/core/workspace/disk/disk';
import { blockedName } from '@/core/workspace/disk/names';
import type { Folder } from '@/core/workspace/records';

const BLOCKED = /[:?*"<>|\\]|^[ ~]|[ ~.]$|\.(lnk|url|scf)$|^(desktop\.ini|thumbs\.db)$|^(con|aux)(\.|$)/i;

/**
 * A `Disk` over a real directory that behaves as Chromium's does: links and blocked names are out of sight, and a
 * write makes an empty file first, with mode 600. A folder lies in the directory that is named as its id.
 */
export function nodeDisk(parent: string, folder: Folder, beforeWrite: () => void): Disk {
  const root = path.join(parent, folder.id);
  const segments = (name: string) => name.split('/').slice(2);
  const real = (name: string) => path.join(root, ...segments(name));
  function assertPresent() {
    if (!folder.handle) fs.mkdirSync(root, { recursive: true });
    if (!fs.existsSync(root)) throw folderMissing(folder);
  }
  function statOf(name: string) {
    assertPresent();
    let [at, stat] = [root, fs.statSync(root) as fs.Stats | undefined];
    for (const segment of segments(name)) {
      if (!stat?.isDirectory()) return null;
      if (BLOCKED.test(segment)) throw blockedName(name);
      at = path.join(at, segment);
      stat = Buffer.byteLength(segment) > 255 ? undefined : fs.lstatSync(at, { throwIfNoEntry: false });
    }
    return stat && !stat.isSymbolicLink() ? stat : null;
  }
  const entriesIn = (name: string) =>
    fs
      .readdirSync(real(name), { withFileTypes: true })
      .filter((entry) => !entry.isSymbolicLink() && !BLOCKED.test(entry.name));
  function create(name: string, kind: 'file' | 'directory') {
    if (statOf(name)) return;
    if (fs.lstatSync(real(name), { throwIfNoEntry: false })) throw linkInWay(name);
    if (kind === 'file') fs.writeFileSync(real(name), '', { mode: 0o600 });
    else fs.mkdirSync(real(name));
  }
  return {
    async stat(name) {
      const stat = statOf(name);
      return (
        stat &&
        (stat.isFile() ? { kind: 'file', size: stat.size, modifiedAt: stat.mtimeMs } : { kind: 'directory' })
      );
    },
    async list(name) {
      if (!statOf(name)?.isDirectory()) return null;
      return entriesIn(name).map((entry) => ({
        name: entry.name,
        kind: entry.isFile() ? 'file' : 'directory',
      }));
    },
    async open(name) {
      if (!statOf(name)?.isDirectory()) return null;
      return entriesIn(name).map((entry) =>
        entry.isFile()
          ? {
              name: entry.name,
              kind: 'file',
              content: new Uint8Array(fs.readFileSync(real(`${name}/${entry.name}`))),
            }
          : { name: entry.name, kind: 'directory' },
      );
    },
    async read(name) {
      const stat = statOf(name);
      if (!stat?.isFile()) return null;
      assertFileSize(name, stat.size);
      return new Uint8Array(fs.readFileSync(real(name)));
    },
    async write(name, bytes, check) {
      beforeWrite();
      fs.mkdirSync(path.dirname(real(name)), { recursive: true });
      create(name, 'file');
      await check();
      beforeWrite();
      fs.writeFileSync(real(name), bytes);
    },
    async create(name, kind) {
      beforeWrite();
      create(name, kind);
    },
    async move(from, to) {
      beforeWrite();
      fs.renameSync(real(from), real(to));
      return true;
    },
    async unreachable() {
      return [];
    },
    async remove(name) {
      beforeWrite();
      if (!statOf(name)?.isDirectory()) return fs.unlinkSync(real(name));
      if (fs.readdirSync(real(name)).length > 0) throw notEmpty(name);
      fs.rmdirSync(real(name));
    },
    async erase() {
      if (!folder.handle) fs.rmSync(root, { recursive: true, force: true });
    },
    async cleanUp() {},
    async assertWritable() {
      assertPresent();
    },
  };
}
