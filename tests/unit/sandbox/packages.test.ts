import { info } from 'pyodide/pyodide-lock.json';
import { expect, onTestFinished, test } from 'vitest';
import { applies, parseRequirement } from '@/sandbox/python/requirements';
import { startEngine } from '../../support/engine';
import { call, say } from '../../support/model-server';
import { startIndex, type TestWheel } from '../../support/wheels';

const WHEELS: TestWheel[] = [
  {
    name: 'top',
    version: '1.0',
    code: '',
    requires: [
      'Base_Lib (<2)',
      'docs ; extra == "docs"',
      'old; python_version < "3.9"',
      'win; sys_platform == "win32"',
    ],
  },
  { name: 'top', version: '2.0rc1', code: '' },
  { name: 'base-lib', version: '1.9', code: '' },
  { name: 'base-lib', version: '1.10', code: '' },
  { name: 'base-lib', version: '2.0', code: '' },
  { name: 'forged', version: '1.0', code: '', tampered: true },
  {
    name: 'ex',
    version: '1.0',
    code: '',
    extras: ['docx', 'all'],
    requires: [
      'base-lib==1.9; extra == "docx"',
      'ex[docx]; extra == "all"',
      'gone @ https://example.invalid/a.zip ; extra == "x"',
    ],
  },
  { name: 'aged', version: '1.0', code: '', python: '>=3.8' },
  { name: 'aged', version: '2.0', code: '', python: '>=3.8,<3.12' },
  { name: 'quiet', version: '1.0', code: '', python: '<3.9', unlisted: true },
  { name: 'fast', version: '1.0', code: '', tag: `cp314-cp314-pyemscripten_${info.abi_version}_wasm32` },
  { name: 'fast', version: '1.0', code: '' },
  { name: 'fast', version: '2.0', code: '', tag: 'cp313-cp313-pyemscripten_2025_0_wasm32' },
  { name: 'fast', version: '2.0', code: '', tag: 'cp314-cp314-manylinux_2_28_x86_64' },
];

async function start(format?: 'html' | 'json') {
  const engine = await startEngine();
  const index = await startIndex(WHEELS, format);
  onTestFinished(() => index.close());
  await engine.user('set_package_sources', {
    index_url: index.url,
    pyodide_url: `${index.origin}/v{version}`,
  });
  return { ...engine, index };
}

test.each(['json', 'html'] as const)(
  'nothing is fetched from a %s index until the user approves',
  async (format) => {
    const { model, send, decide, index } = await start(format);
    model.will(call('run_command', { command: 'pip install Top && pip list' }), say('Done.'));
    expect(await send()).toEqual({ status: 'waiting' });
    expect(index.requests).toEqual([]);
    await decide('approve');
    expect(model.results()).toEqual(['Installed top 1.0, base-lib 1.10.\nbase-lib==1.10\ntop==1.0']);
  },
);

test('each install in one command is approved by itself', async () => {
  const { model, send, decide, db } = await start();
  model.will(call('run_command', { command: 'pip install base-lib==1.9; pip install top' }), say('Done.'));
  await send();
  expect(await decide('approve')).toEqual({ status: 'waiting' });
  expect(await db.pythonPackages.count()).toBe(1);
  expect(await decide('approve')).toEqual({ status: 'idle' });
  expect(await db.pythonPackages.count()).toBe(2);
});

test('a wrong hash, a missing package or a URL installs nothing, and the cause is named', async () => {
  const { user, db, index } = await start();
  const install = (...packages: string[]) => user('install_python_packages', { packages });
  await expect(install('base-lib', 'forged')).rejects.toThrow('does not match its SHA-256');
  await expect(install('nothing')).rejects.toThrow('does not have it');
  await expect(install('top>5')).rejects.toThrow('no pure-Python wheel for >5');
  await expect(install(`${index.origin}/a.whl`)).rejects.toThrow('name a package');
  await expect(install('numpy')).rejects.toThrow('does not have it');
  expect(index.requests.at(-1)).toMatch(/^\/v[\d.]+\/numpy-.*wasm32\.whl$/);
  expect(await db.pythonPackages.count()).toBe(0);
});

test('an extra brings its packages, also to a package that is there already', async () => {
  const { tool, index } = await start();
  const pip = (words: string) => tool('run_command', { command: `pip install ${words} && pip freeze` });
  expect(await pip('ex')).toBe('Installed ex 1.0.\nex==1.0');
  expect(await pip("'Ex[ALL]'")).toBe('Installed base-lib 1.9.\nbase-lib==1.9\nex==1.0');
  index.requests.length = 0;
  expect(await pip("'ex[pdf]'")).toContain('ex 1.0 has no extra called pdf.');
  expect(await pip("'ex[x]'")).toContain('gone @ https://example.invalid/a.zip');
  expect(index.requests).toEqual([]);
});

test.each(['json', 'html'] as const)(
  'Requires-Python and the tags choose the wheel on a %s index',
  async (format) => {
    const { user, db, index } = await start(format);
    const install = (...packages: string[]) => user('install_python_packages', { packages });
    await install('aged', 'fast');
    expect(await db.pythonPackages.toArray()).toMatchObject([{ version: '1.0' }, { version: '1.0' }]);
    expect(index.requests.at(-1)).toMatch(/fast-1\.0-cp314-cp314-pyemscripten_.*_wasm32\.whl$/);
    await expect(install('aged==2.0')).rejects.toThrow('needs Python >=3.8,<3.12');
    await expect(install('quiet')).rejects.toThrow('needs Python <3.9');
  },
);

test('a version is chosen that suits everyone who asks for the package', async () => {
  const { user, db } = await start();
  await user('install_python_packages', { packages: ['base-lib', 'top'] });
  expect(await db.pythonPackages.get('base-lib')).toMatchObject({ version: '1.10' });
  await expect(user('install_python_packages', { packages: ['base-lib>=2', 'base-lib<2'] })).rejects.toThrow(
    '>=2,<2',
  );
});

test.each([
  ['sys_platform=="win32"', false],
  ['python_version >= "3.9" and (sys_platform == "win32" or os_name == "posix")', true],
  ['python_version < "3.9" and (sys_platform == "win32" or os_name == "posix")', false],
  ['python_version < "3.9" and sys_platform == "win32" or os_name == "posix"', true],
  ['"3.9" < python_version', true],
  ["python_full_version ~= '3.8'", true],
  ['python_version == "3.*"', true],
  ['platform_machine not in "x86_64 arm64"', true],
  ['"linux" in sys_platform', false],
  ['platform_python_implementation != "PyPy"', true],
  ['extra == "Dev_Tools"', true],
  ['extra == "docs"', false],
])('the marker %s is %s', (marker, holds) => {
  expect(applies(parseRequirement(`a (>=1) ; ${marker}`), ['dev-tools'])).toBe(holds);
});

test('a marker that cannot be read is an error', () => {
  for (const marker of ['os == "posix"', '(os_name == "posix"', 'os_name = "posix"', 'os_name == "a" "b"'])
    expect(() => applies(parseRequirement(`a; ${marker}`))).toThrow('cannot be read');
});

test('a requirements file is read as pip reads it', async () => {
  const { tool, folder } = await start();
  folder.write({
    'requirements.txt':
      '\uFEFF# Ours\r\n-r more/dev.txt\r\npywin32; sys_platform=="win32"\r\nAGED==1.0 \\\r\n  --hash=sha256:00  # pinned\r\n',
    'more/dev.txt': '-c limits.txt\nBase_Lib\n',
    'more/limits.txt': 'base.lib<1.10\nunused==1\n',
    'private.txt': '--extra-index-url https://example.invalid\n',
  });
  const run = (command: string) => tool('run_command', { command });
  expect(await run('pip install -r requirements.txt')).toBe('Installed base-lib 1.9, aged 1.0.');
  expect(await run('pip install -r private.txt')).toContain(
    '--extra-index-url in /project/private.txt is not supported',
  );
});

const SITE = '.venv/lib/python3.11/site-packages';

test('what the virtual environment has is not downloaded, unless it is native or of another version', async () => {
  const { tool, folder, index } = await start();
  folder.write({
    '.venv/pyvenv.cfg': '',
    [`${SITE}/base_lib-1.9.dist-info/WHEEL`]: 'Tag: py3-none-any\n',
    [`${SITE}/fast-1.0.dist-info/WHEEL`]: 'Tag: cp311-cp311-manylinux_2_28_x86_64\n',
  });
  const run = (command: string) => tool('run_command', { command });
  expect(await run("pip install 'base-lib>1'")).toBe('They are installed already.');
  expect(index.requests).toEqual([]);
  expect(await run('pip install fast base-lib==2.0')).toBe('Installed fast 1.0, base-lib 2.0.');
  expect(await run('pip list')).toBe('base-lib==2.0\nfast==1.0');
});

test.each([
  [
    'PEP 621',
    '[project]\nname = "My.App"\ndynamic = ["version"]\ndependencies = ["aged"]\n[project.optional-dependencies]\ntest = ["base-lib<1.10"]',
  ],
  [
    'Poetry',
    '[tool.poetry]\nname = "my_app"\nversion = "3.1"\n[tool.poetry.dependencies]\npython = "^3.9"\naged = "^1.0"\nbase-lib = { version = "~1.9", optional = true }\n[tool.poetry.extras]\ntest = ["base-lib"]',
  ],
])(
  'an editable install of a %s project lasts for the chat, and leaves the folder alone',
  async (_, manifest) => {
    const { tool, folder } = await start();
    const before = folder
      .write({ 'pyproject.toml': manifest, 'src/my_app/__init__.py': '__version__ = "3.1"\n' })
      .snapshot();
    const run = (command: string) => tool('run_command', { command });
    expect(await run("pip install -e '.[test]'")).toBe(
      'Installed aged 1.0, base-lib 1.9.\nInstalled my-app 3.1 from its source, for this chat.',
    );
    expect(await run('pip list; cat /tmp/.local/site-packages/*.pth')).toBe(
      'aged==1.0\nbase-lib==1.9\nmy-app==3.1\n/project/src',
    );
    expect(folder.snapshot()).toEqual(before);
  },
);

test('pytest that is installed nowhere asks to be downloaded', async () => {
  const { model, send, db, index } = await start();
  model.will(call('run_command', { command: 'pytest -q' }));
  expect(await send()).toEqual({ status: 'waiting' });
  expect(JSON.stringify(await db.calls.toArray())).toContain('"packages":["pytest"]');
  expect(index.requests).toEqual([]);
});
