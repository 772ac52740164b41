import fs from 'node:fs';
import path from 'node:path';
import { DIST } from './app';

/** Makes a later build in `directory`. Every hashed file has a new name, as after a change that reaches them all. */
export function nextBuild(directory: string) {
  const hashed = new Set(fs.readdirSync(path.join(DIST, 'assets')));
  const rename = (text: string) =>
    text.replace(/-[\w-]{8}\.(?:m?js|css|wasm|zip|json|woff2)\b/g, (end) =>
      ends.has(end) ? `-next${end}` : end,
    );
  const ends = new Set([...hashed].map((name) => /-[\w-]{8}\.\w+$/.exec(name)?.[0]));
  fs.mkdirSync(path.join(directory, 'assets'), { recursive: true });
  for (const file of fs.readdirSync(DIST, { recursive: true, encoding: 'utf8' })) {
    const [from, to] = [path.join(DIST, file), path.join(directory, rename(file))];
    if (file === 'assets') continue;
    if (!/\.(js|css|html)$/.test(file)) fs.copyFileSync(from, to);
    else fs.writeFileSync(to, rename(fs.readFileSync(from, 'utf8')));
  }
  // The offline copy fetches a file without a hash again only if its revision has changed.
  const worker = path.join(directory, 'sw.js');
  fs.writeFileSync(worker, fs.readFileSync(worker, 'utf8').replaceAll('revision:"', 'revision:"next'));
  return directory;
}
