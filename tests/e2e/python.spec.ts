import { expect, test } from '../support/app';
import { call, say } from '../support/model-server';
import { startIndex } from '../support/wheels';

const SITE = '.venv/lib/python3.11/site-packages';
const THERE = '/Users/ann/My Work/orchard';

/** As pip and setuptools leave it on a machine that is not this one. */
const VENV = {
  '.venv/pyvenv.cfg': 'home = /opt/homebrew/bin\n',
  '.venv/bin/activate': `export VIRTUAL_ENV='${THERE}/.venv'\nexport PATH="$VIRTUAL_ENV/bin:$PATH"\n`,
  '.venv/bin/weigh': `#!/bin/sh\n'''exec' "${THERE}/.venv/bin/python" "$0" "$@"\n' '''\nimport scales\nscales.main()\n`,
  [`${SITE}/scales-1.0.dist-info/entry_points.txt`]: '[console_scripts]\nweigh = scales:main\n',
  [`${SITE}/scales.py`]: 'import pear, plum\ndef main(): print(pear.KILOS + plum.KILOS)\n',
  [`${SITE}/pear.pth`]: `${THERE}/src\n`,
  [`${SITE}/__editable__.plum-1.pth`]:
    'import __editable___plum_1_finder; __editable___plum_1_finder.install()\n',
  [`${SITE}/__editable___plum_1_finder.py`]: `import importlib.util, sys
MAPPING = {'plum': '${THERE}/lib/plum'}
class Finder:
    def find_spec(name, *_):
        return importlib.util.spec_from_file_location(name, MAPPING[name] + '.py') if name in MAPPING else None
def install(): sys.meta_path.append(Finder)
`,
  [`${SITE}/quick/__init__.py`]: 'from ._core import *\n',
  [`${SITE}/quick/_core.cpython-311-darwin.so`]: '\0native',
  [`${SITE}/quick-1.0.dist-info/WHEEL`]: 'Tag: cp311-cp311-macosx_14_0_arm64\n',
};

const ABSENT = `
import multiprocessing, socket, threading
from concurrent.futures import ThreadPoolExecutor
waiting = lambda: ThreadPoolExecutor().submit(threading.Event().wait, 9).result()
for work in (threading.Thread().start, waiting, multiprocessing.Pool, lambda: socket.socket().bind(('127.0.0.1', 0)), lambda: open('/lost.txt', 'w')):
    try: work()
    except Exception as error: print(error)`;

test('a project’s own environment, downloads and editable installs work together @slow', async ({
  tab,
  model,
  work,
}) => {
  const index = await startIndex([
    {
      name: 'quick',
      version: '2.0',
      code: 'def main(): print(__import__("importlib.metadata").metadata.version("quick"))',
      scripts: { 'quick-version': 'quick:main' },
    },
  ]);
  await tab.go('/settings/sandbox');
  await tab.page.getByLabel('Package index').fill(index.url);
  await tab.button('Save sources').click();
  await expect(tab.page.getByText('The sources are saved.')).toBeVisible();
  await tab.go('/chat/new');
  const folder = await work({
    ...VENV,
    'src/pear.py': 'KILOS = 1\n',
    'lib/plum.py': 'KILOS = 2\n',
    'tool/setup.py': `from setuptools import setup\nsetup(name='tool', version='0.3', entry_points={'console_scripts': ['tool=tool:main']})`,
    'tool/tool.py': 'def main(): return 5\n',
  });
  const before = folder.snapshot();
  const commands = [
    'weigh; .venv/bin/weigh; uv run weigh; source .venv/bin/activate; cd /tmp; python -c "import scales; scales.main()"',
    'python -c "import quick"',
    'pip install quick -e tool && quick-version',
    `tool; echo $?; python -c "import subprocess; print(subprocess.call(['tool']))"`,
    `python -c "import shutil; assert shutil.which('less') and shutil.which('vim')"`,
  ];
  model.will(
    ...commands.map((command) => call('run_command', { command })),
    call('run_python', { code: ABSENT }),
    say('Looked.'),
  );
  await tab.send('Try it');
  await tab.button('Approve').click({ timeout: 120_000 });
  await expect(tab.log.getByText('Looked.')).toBeVisible({ timeout: 120_000 });
  index.close();
  expect(model.results()).toEqual([
    '3\n3\n3\n3',
    expect.stringContaining('quick._core is native code for your machine'),
    expect.stringMatching(/Installed tool 0\.3 from its source, for this chat\.\n2\.0$/),
    '5\n5',
    expect.stringContaining('Python looked for the command vim,'),
    expect.stringMatching(
      /no threads.*\n.*no threads.*\n.*no multiprocessing.*\n.*no sockets.*\n.*Permission denied/,
    ),
  ]);
  expect(folder.snapshot()).toEqual(before);
});

test('an installed package’s bytecode is reused, and follows each change to its source @slow', async ({
  tab,
  model,
  work,
}) => {
  const file = `${SITE}/scales.py`;
  // Only compiling it gives the warning.
  const source = (kilos: number) => `KILOS = ${kilos}\nKILOS is 0\n`;
  const folder = await work({ '.venv/pyvenv.cfg': 'home = /usr/bin\n', [file]: source(1) });
  await tab.send('/mode review');
  let turn = 0;
  async function weigh(first = 'true') {
    const command = `${first}; python -c "import scales; print('Kilos', scales.KILOS)"`;
    model.will(call('run_command', { command }), say(`Weighed ${++turn}.`));
    await tab.send('Weigh');
    await expect(tab.log.getByText(`Weighed ${turn}.`)).toBeVisible({ timeout: 120_000 });
    return model
      .results()
      .at(-1)
      .match(/SyntaxWarning|Kilos \d/g)
      .join();
  }
  expect([await weigh(), await weigh()]).toEqual(['SyntaxWarning,Kilos 1', 'Kilos 1']);
  folder.write({ [file]: source(2) });
  expect([await weigh(), await weigh()]).toEqual(['SyntaxWarning,Kilos 2', 'Kilos 2']);
  expect(await weigh(`sed -i s/2/3/ ${file}`)).toBe('SyntaxWarning,Kilos 3');
  expect(await weigh()).toBe('Kilos 3');
});
