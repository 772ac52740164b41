import { decodeText, linesOf } from '@/base/text';
import SQLITE_SHELL from '@/sandbox/python/sqlite_shell.py?raw';
import { parseOptions, readOrFail, type Program } from './program';

export const sqlite3: Program = (process) => process.start(['python3', '-c', SQLITE_SHELL, ...process.args]);

export const pip: Program = async (process) => {
  const { operands, all } = parseOptions(process.args, 'q|quiet U|upgrade user r|requirement=');
  const [action, ...packages] = operands;
  if (action === 'list' || action === 'freeze') {
    for (const { name, version } of await process.kernel.wheels()) process.stdout(`${name}==${version}\n`);
    return 0;
  }
  if (action !== 'install') throw new Error('only `pip install` and `pip list` exist here.');
  for (const file of all('r')) {
    const lines = linesOf(decodeText(await readOrFail(process, file)));
    packages.push(...lines.map((line) => line.replace(/#.*/, '').trim()).filter(Boolean));
  }
  process.stdout(`${await process.kernel.invoke('install_python_packages', { packages })}\n`);
  return 0;
};
