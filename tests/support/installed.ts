import fs from 'node:fs';
import path from 'node:path';
import type { TestFolder } from './folder';

const MODULES = path.join(import.meta.dirname, '../../node_modules');

/** Copies packages that this project has installed into the folder, with all that they need. */
export function install(folder: TestFolder, ...names: string[]) {
  function addNeedsOf(home: string) {
    const { dependencies = {} } = JSON.parse(fs.readFileSync(path.join(home, 'package.json'), 'utf8'));
    for (const name of Object.keys(dependencies)) {
      const nested = path.join(home, 'node_modules', name);
      if (fs.existsSync(nested)) addNeedsOf(nested);
      else install(folder, name);
    }
  }
  for (const name of names) {
    if (fs.existsSync(folder.path(`node_modules/${name}`))) continue;
    fs.cpSync(path.join(MODULES, name), folder.path(`node_modules/${name}`), { recursive: true });
    addNeedsOf(path.join(MODULES, name));
  }
}
