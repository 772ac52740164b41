// Installs what the small projects beside this file need, unless it is there.
import { execSync } from 'node:child_process';
import path from 'node:path';

const run = (line, within) =>
  execSync(line, { stdio: 'inherit', cwd: path.join(import.meta.dirname, 'projects', within) });

run(
  'npm ls --include=dev >/dev/null 2>&1 || npm ci --include=dev --ignore-scripts --no-audit --no-fund',
  '.',
);
run('test -x .venv/bin/orchard || (python3 -m venv .venv && .venv/bin/pip install --quiet -e .)', 'pytest');
