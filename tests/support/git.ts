import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import type { TestFolder } from './folder';

export const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_EDITOR: 'true',
  GIT_CONFIG_PARAMETERS: "'core.quotepath=false' 'advice.statusHints=false'",
  TZ: process.env.TZ,
};

/** A line of bash with real git in it. */
export function nativeIn({ root }: Pick<TestFolder, 'root'>, command: string, env = {}) {
  const options = { cwd: root, env: { ...GIT_ENV, ...env }, encoding: 'utf8' } as const;
  const { stdout, stderr, status } = spawnSync('bash', ['-c', command], {
    ...options,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  return { stdout, stderr, status };
}

/** Real git in `folder`, with no config but the repository's own. */
export function gitIn(folder: Pick<TestFolder, 'root'>) {
  return (...args: string[]) =>
    execFileSync('git', args, {
      cwd: folder.root,
      env: GIT_ENV,
      encoding: 'utf8',
      stdio: 'pipe',
    });
}

/** A packed repository with an executable, a symlink, CRLF and ignored files, and work in every state. */
export function makeRepository(folder: TestFolder) {
  const git = gitIn(folder);
  git('init', '-b', 'main');
  git('config', 'user.name', 'Test User');
  git('config', 'user.email', 'test@example.com');
  folder.write({
    '.gitignore': 'build/\n*.log\n',
    '.gitattributes': '*.bat text eol=crlf\n',
    'run.sh': '1\n',
    'dos.txt': '1\r\n2\r\n',
    'go.bat': '1\r\n2\r\n',
    'same.bat': '1\r\n',
    'src/a.txt': '1\n2\n3\n',
    'src/文.txt': '1\n',
    'gone.txt': '0\n',
    'moved.txt': '9\n',
    'staged.txt': '1\n',
    'image.bin': new Uint8Array([0, 1]),
  });
  fs.chmodSync(folder.path('run.sh'), 0o755);
  fs.symlinkSync('src/a.txt', folder.path('link'));
  git('add', '-A');
  git('commit', '-m', 'First');
  folder.write({ 'src/a.txt': '1\n2\n3\n4\n' });
  git('commit', '-am', 'Second\n\nWith a body.');
  git('tag', '-a', 'v1', '-m', 'One');
  git('gc', '-q');

  folder.write({ 'staged.txt': '2\n' });
  git('add', 'staged.txt');
  git('mv', 'moved.txt', 'src/moved.txt');
  fs.rmSync(folder.path('gone.txt'));
  folder.write({
    'run.sh': '2\n',
    'dos.txt': '1\r\n3\r\n',
    'go.bat': '1\r\n3\r\n',
    'src/文.txt': '2',
    'staged.txt': '3\n',
    'image.bin': new Uint8Array([0, 2]),
    'new/deep/n.txt': '5\n',
    'build/out.js': '',
    'src/debug.log': '',
  });
  return git;
}

/** Every file in .git, to show that none has changed. */
export function gitFiles(folder: TestFolder) {
  return Object.entries(folder.snapshot()).filter(([name]) => name.startsWith('.git/'));
}
