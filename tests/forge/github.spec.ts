import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { CACHE } from '../support/gitea';

const VERSION = '24.0.0';
const DESCRIPTION = 'package/generated/api.github.com.deref.json';

test("the scripted GitHub, and all that it is sent, keep to GitHub's OpenAPI description", () => {
  const directory = path.join(CACHE, `github-${VERSION}`);
  const file = path.join(directory, DESCRIPTION);
  if (!fs.existsSync(file)) {
    fs.mkdirSync(directory, { recursive: true });
    execFileSync('npm', ['pack', '--silent', `@octokit/openapi@${VERSION}`], { cwd: directory });
    execFileSync('tar', ['xzf', `octokit-openapi-${VERSION}.tgz`, DESCRIPTION], { cwd: directory });
  }
  const env = { ...process.env, DESKHAND_GITHUB_DESCRIPTION: file };
  const cwd = path.join(import.meta.dirname, '../..');
  expect(spawnSync('npx', ['vitest', 'run', 'git/github'], { cwd, env, stdio: 'inherit' }).status).toBe(0);
});
