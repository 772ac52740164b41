import { createHash } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';
import { listen } from './http';

export interface TestWheel {
  name: string;
  version: string;
  code: string;
  requires?: string[];
  extras?: string[];
  /** Its Requires-Python. The index states it too, unless `unlisted`. */
  python?: string;
  unlisted?: boolean;
  tag?: string;
  scripts?: Record<string, string>;
  /** The index states a hash that the file does not have. */
  tampered?: boolean;
}

const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes);

/** A valid wheel (PEP 427) with one package. */
function build({
  name,
  version,
  code,
  requires = [],
  extras = [],
  python,
  tag = 'py3-none-any',
  scripts = {},
}: TestWheel) {
  const module = name.replaceAll('-', '_');
  const info = `${module}-${version}.dist-info`;
  const headers = [
    'Metadata-Version: 2.1',
    `Name: ${name}`,
    `Version: ${version}`,
    ...(python ? [`Requires-Python: ${python}`] : []),
    ...extras.map((one) => `Provides-Extra: ${one}`),
    ...requires.map((one) => `Requires-Dist: ${one}`),
  ];
  const files = {
    [`${module}/__init__.py`]: strToU8(code),
    [`${info}/METADATA`]: strToU8(`${headers.join('\n')}\n`),
    [`${info}/WHEEL`]: strToU8(`Wheel-Version: 1.0\nGenerator: test\nRoot-Is-Purelib: true\nTag: ${tag}\n`),
    [`${info}/entry_points.txt`]: strToU8(
      ['[console_scripts]', ...Object.entries(scripts).map((pair) => pair.join(' = '))].join('\n'),
    ),
  };
  const record = Object.entries(files).map(
    ([path, bytes]) => `${path},sha256=${sha256(bytes).digest('base64url')},${bytes.length}\n`,
  );
  files[`${info}/RECORD`] = strToU8(`${record.join('')}${info}/RECORD,,\n`);
  return { file: `${module}-${version}-${tag}.whl`, bytes: zipSync(files) };
}

/** A package index on loopback, in the JSON format or the HTML one. */
export async function startIndex(wheels: TestWheel[], format: 'json' | 'html' = 'json') {
  const built = wheels.map((wheel) => ({ ...wheel, ...build(wheel) }));
  const requests: string[] = [];
  const server = await listen(({ url = '' }, response) => {
    requests.push(url);
    response.setHeader('access-control-allow-origin', '*');
    const wanted = built.find(({ file }) => url === `/files/${file}`);
    if (wanted) return void response.end(wanted.bytes);
    const files = built
      .filter(({ name }) => url === `/simple/${name}/`)
      .map(({ file, bytes, tampered, python, unlisted }) => ({
        'requires-python': unlisted ? undefined : python,
        url: `../../files/${file}`,
        hashes: { sha256: sha256(tampered ? bytes.slice(1) : bytes).digest('hex') },
      }));
    if (files.length === 0) return void response.writeHead(404).end();
    response.setHeader(
      'content-type',
      format === 'json' ? 'application/vnd.pypi.simple.v1+json' : 'text/html',
    );
    const links = files.map(
      (one) =>
        `<a href="${one.url}#sha256=${one.hashes.sha256}" data-requires-python="${one['requires-python']?.replaceAll('>', '&gt;').replaceAll('<', '&lt;') ?? ''}">file</a>`,
    );
    response.end(format === 'json' ? JSON.stringify({ files }) : links.join('\n'));
  });
  return { ...server, url: `${server.origin}/simple/`, requests };
}
