// npm run test:suites -- <folder> <command>
// Without them, it installs and compares the small projects beside this file.
import { spawnSync } from 'node:child_process';
import path from 'node:path';

const [folder, ...command] = process.argv.slice(2);
const run = (line, options) => spawnSync(line, { shell: true, stdio: 'inherit', ...options }).status ?? 1;

if (folder && command.length === 0) {
  console.error('Name the test command too: npm run test:suites -- <folder> <command>');
  process.exit(2);
}
if (!folder) await import('./install.js');

const named = folder && {
  SUITE_FOLDER: path.resolve(process.env.INIT_CWD ?? '.', folder),
  SUITE_COMMAND: command.join(' '),
};
process.exit(run('npx playwright test -c tests --project=suites', { env: { ...process.env, ...named } }));
