import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** A name that ends in a slash is a directory. */
export type Files = Record<string, string | Uint8Array>;

/** A real directory for one test. */
export class TestFolder {
  constructor(readonly root: string) {
    fs.mkdirSync(root, { recursive: true });
  }

  path(name: string) {
    return path.join(this.root, name);
  }

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      const isDirectory = name.endsWith('/');
      fs.mkdirSync(isDirectory ? this.path(name) : path.dirname(this.path(name)), { recursive: true });
      if (!isDirectory) fs.writeFileSync(this.path(name), content);
    }
    return this;
  }

  /** Null if there is no such file. */
  read(name: string) {
    return this.has(name) ? this.bytes(name).toString() : null;
  }

  bytes(name: string) {
    return fs.readFileSync(this.path(name));
  }

  has(name: string) {
    return fs.existsSync(this.path(name));
  }

  mode(name: string) {
    return (fs.statSync(this.path(name)).mode & 0o777).toString(8);
  }

  /** Every file with its text, and every directory with a slash and no text. `write` takes it back. */
  tree(): Record<string, string> {
    const entries = fs
      .readdirSync(this.root, { recursive: true, encoding: 'utf8' })
      .sort()
      .flatMap((native) => {
        const [name, stat] = [
          native.replaceAll(path.sep, '/'),
          fs.lstatSync(this.path(native), { throwIfNoEntry: false }),
        ];
        if (stat?.isSymbolicLink()) return [[name, `-> ${fs.readlinkSync(this.path(native))}`]];
        return stat ? [stat.isDirectory() ? [`${name}/`, ''] : [name, this.read(name)]] : [];
      });
    return Object.fromEntries(entries);
  }

  /** Every file with its text. */
  snapshot() {
    const names = fs.readdirSync(this.root, { recursive: true, encoding: 'utf8' }).sort();
    const files = names.filter((name) => fs.lstatSync(this.path(name), { throwIfNoEntry: false })?.isFile());
    return Object.fromEntries(files.map((name) => [name.replaceAll(path.sep, '/'), this.read(name)]));
  }
}

export function scratchDirectory() {
  const root = fs.mkdtempSync(path.join(tmpdir(), 'deskhand-test-'));
  return { root, remove: () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 10 }) };
}
