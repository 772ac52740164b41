import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { quoted } from '@/sandbox/shell/program';
import { startEngine } from '../../support/engine';
import { scratchDirectory, TestFolder, type Files } from '../../support/folder';

/**
 * Each line of differential/*.txt runs in the sandbox and in native bash with the GNU tools. Both must print the
 * same bytes, end with the same code, leave the same files, and either both complain or neither.
 * `⏎` is a line end. A line after `+ ` writes, and gets a folder of its own. One after `! ` must be refused by name.
 */
const CASES = new URL('differential/', import.meta.url);
const NATIVE = 'gawk rg jq make tree column xxd file zip unzip patch strings';
const hasNative =
  spawnSync('bash', ['-ec', `sed --version; for one in ${NATIVE}; do command -v $one; done`]).status === 0;

const FILES: Files = {
  '.gitignore': 'out\n*.log\n',
  '.hidden': 'TODO hidden\n',
  'out/built.js': '// TODO built\n',
  'src/app.py': '# TODO: types\ndef add(a, b):\n    return a + b\n\n\ndef mul(a, b):\n\treturn a * b \n',
  'src/lib/util.js': '// todo: trim\nexports.café = (s) => s.trim();\n',
  'src/two words.txt': 'one two\n',
  'empty/': '',
  nothing: '',
  fruit: 'pear\nApple\npear\napple\n_x\nZoo\nÄpfel\n梨 voilà\n',
  latin: Buffer.from('caf\xE9 old\n\x80 5\nna\xEFve,old\n', 'latin1'),
  crlf: '\uFEFFone\r\ntwo\r\n',
  cut: 'a\nb',
  binary: new Uint8Array([0, 1, 0x41, 0x42, 0x43, 0x44, 0xff, 10, 0x80]),
  'sales.csv': 'region,item,amount\nnorth,pen,10.5\nsouth,ink,200\nnorth,pad,33.25\nwest,,-4\n',
  'rows.json': '[{"k":"a","n":2,"id":1234567890123},{"k":"é","n":1},{"k":"a","n":3}]\n',
  'bin/greet': '#!/usr/bin/env bash\nset -e\necho "$# ${1-} ${0##*/}"\n',
  'bin/tool.js': '#!/usr/bin/env node\nconsole.log(process.argv.slice(2).join("+"));\n',
};

function casesOf(topic: string) {
  const lines = fs.readFileSync(new URL(topic, CASES), 'utf8').split('\n').filter(Boolean);
  return lines.map((line, at) => ({
    command: line.replace(/^[+!] /, '').replaceAll('⏎', '\n'),
    place: line.startsWith('+ ') ? `own${at}` : 'shared',
    isRefused: line.startsWith('! '),
    result: `results/${at}`,
  }));
}

function scriptOf(cases: ReturnType<typeof casesOf>) {
  const lines = cases.map(
    ({ command, place, result }) =>
      `(cd ${place} && timeout 15 bash -c ${quoted(command)} 2>../${result}.errors; echo "[$?]") >${result}`,
  );
  return `export TZ=UTC LC_ALL=C.UTF-8\n${lines.join('\n')}\n`;
}

function contentsOf(folder: TestFolder, place: string) {
  const names = Object.keys(new TestFolder(folder.path(place)).tree());
  return names.map((name) =>
    name.endsWith('/') ? name : `${name}: ${folder.bytes(`${place}/${name}`).toString('latin1')}`,
  );
}

test.skipIf(!hasNative && !process.env.CI).for(fs.readdirSync(CASES))(
  'the shell does as native bash does: %s',
  { timeout: 120_000 },
  async (topic) => {
    const cases = casesOf(topic);
    const places = [...new Set(cases.map(({ place }) => place))];
    const files = Object.fromEntries(
      places.flatMap((place) =>
        Object.entries(FILES).map(([name, content]) => [`${place}/${name}`, content]),
      ),
    );
    const scratch = scratchDirectory();
    onTestFinished(scratch.remove);
    const native = new TestFolder(scratch.root).write({
      ...files,
      'results/': '',
      '.git/': '',
      'run.sh': scriptOf(cases.filter(({ isRefused }) => !isRefused)),
      'tools/awk': '#!/bin/sh\nexec gawk "$@"\n',
    });
    const { folder, tool } = await startEngine({
      files: { ...files, 'results/': '', 'run.sh': scriptOf(cases) },
      mode: 'auto',
    });
    const env = { PATH: `${native.path('tools')}:${process.env.PATH}`, HOME: '/tmp' };
    const [, said] = await Promise.all([
      promisify(execFile)('bash', ['-c', 'chmod +x tools/* */bin/*; bash run.sh </dev/null'], {
        cwd: native.root,
        env,
      }),
      tool('run_command', { command: 'bash run.sh', timeout: 100 }),
    ]);
    expect(said).toMatch(/^(\(no output\)\n)?\[Changed \d+ files/);

    const differences = cases.flatMap(({ command, place, isRefused, result }) => {
      const [ours, complaint] = [
        folder.bytes(result).toString('latin1'),
        folder.read(`${result}.errors`) ?? '',
      ];
      if (isRefused)
        return /not supported/.test(complaint) && !ours.endsWith('[0]\n')
          ? []
          : [{ command, ours, complaint }];
      const [theirs, theirComplaint] = [
        native.bytes(result).toString('latin1'),
        native.read(`${result}.errors`),
      ];
      const [left = [], right = []] =
        place === 'shared' ? [] : [contentsOf(folder, place), contentsOf(native, place)];
      const [extra, missing] = [
        left.filter((one) => !right.includes(one)),
        right.filter((one) => !left.includes(one)),
      ];
      const agrees = ours === theirs && !complaint === !theirComplaint && extra.length + missing.length === 0;
      return agrees ? [] : [{ command, ours, theirs, complaint, theirComplaint, extra, missing }];
    });
    expect(differences.map((one) => JSON.stringify(one)).join('\n')).toBe('');
    expect(contentsOf(folder, 'shared')).toEqual(contentsOf(native, 'shared'));
  },
);
