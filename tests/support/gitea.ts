import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { homedir, userInfo } from 'node:os';
import path from 'node:path';
import { expect } from '@playwright/test';
import { onPath } from './find-browser';
import { scratchDirectory } from './folder';
import { listen } from './http';

export const CACHE = path.join(homedir(), '.cache', 'deskhand-tests');
/** Gitea will not run as root, so root starts it as `nobody`. */
const NOBODY = 65_534;

function giteaProgram() {
  const program = onPath('gitea') ?? path.join(CACHE, 'gitea', 'bin', 'gitea');
  if (fs.existsSync(program)) return program;
  if (!onPath('micromamba')) throw new Error('Put gitea or micromamba on PATH.');
  execFileSync(
    'micromamba',
    ['create', '-y', '-q', '-p', path.join(CACHE, 'gitea'), '-c', 'conda-forge', 'gitea'],
    { stdio: 'inherit' },
  );
  return program;
}

/** A real Gitea on loopback that allows browsers, with the user `ann` and her empty private repository `project`. */
export async function startGitea() {
  const scratch = scratchDirectory();
  const probe = await listen(() => {});
  probe.close();
  const { origin } = probe;
  const isRoot = userInfo().uid === 0;
  const program = path.join(scratch.root, 'gitea');
  fs.copyFileSync(giteaProgram(), program);
  fs.mkdirSync(path.join(scratch.root, 'custom/conf'), { recursive: true });
  fs.writeFileSync(
    path.join(scratch.root, 'custom/conf/app.ini'),
    `[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${new URL(origin).port}\nROOT_URL = ${origin}/\nDISABLE_SSH = true\nOFFLINE_MODE = true
[database]\nDB_TYPE = sqlite3
[security]\nINSTALL_LOCK = true
[log]\nLEVEL = Error
[cron.update_checker]\nENABLED = false
[cors]\nENABLED = true\nHEADERS = Content-Type,User-Agent,Authorization
[repository]\nACCESS_CONTROL_ALLOW_ORIGIN = *\n`,
  );
  if (isRoot) execFileSync('chown', ['-R', `${NOBODY}`, scratch.root]);
  const options = {
    cwd: scratch.root,
    env: { PATH: process.env.PATH, HOME: scratch.root, GITEA_WORK_DIR: scratch.root },
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
  };
  const gitea = (line: string) =>
    execFileSync(program, line.split(' '), { ...options, encoding: 'utf8' }).trim();
  gitea('migrate');
  gitea(
    'admin user create --username ann --email ann@example.com --random-password --must-change-password=false',
  );
  const tokenFor = (name: string, scopes: string) =>
    gitea(`admin user generate-access-token -u ann -t ${name} --scopes ${scopes} --raw`).slice(-40);
  const [token, own] = [tokenFor('deskhand', 'write:repository'), tokenFor('test', 'all')];
  const server = spawn(program, ['web'], { ...options, stdio: 'inherit' });
  const close = () => {
    server.kill('SIGKILL');
    scratch.remove();
  };

  async function api(route: string, body?: object) {
    const headers = { authorization: `token ${own}`, 'content-type': 'application/json' };
    const response = await fetch(`${origin}/api/v1${route}`, {
      headers,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.status === 204 || route.endsWith('/merge') ? undefined : response.json();
  }
  await expect(() => api('/user/repos', { name: 'project', private: true }))
    .toPass({ timeout: 120_000 })
    .catch((error: unknown) => (close(), Promise.reject(error)));
  return { origin, token, api, close };
}
