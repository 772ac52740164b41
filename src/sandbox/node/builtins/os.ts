import { ERRORS } from '@/sandbox/kernel/errors';
import { SIGNALS } from '@/sandbox/kernel/signals';
import { missing } from '@/sandbox/node/errors';
import { self } from '@/sandbox/node/system';

/** Test runners start a worker for each, and every one of those loads the whole runner. */
export const PROCESSORS = Math.min(4, globalThis.navigator?.hardwareConcurrency ?? 2);
const MEMORY = 4 * 1024 ** 3;

const environment = (): NodeJS.ProcessEnv => globalThis.process.env;
const homedir = (): string => environment().HOME ?? self.scratch;

export const os = {
  EOL: '\n',
  devNull: '/dev/null',
  constants: {
    signals: SIGNALS,
    errno: Object.fromEntries(Object.entries(ERRORS).map(([code, [number]]) => [code, number])),
    priority: {},
  },
  homedir,
  tmpdir: () => (environment().TMPDIR ?? self.scratch).replace(/(?<=.)\/$/, ''),
  platform: () => 'linux',
  type: () => 'Linux',
  arch: () => 'x64',
  machine: () => 'x86_64',
  release: () => '6.0.0-deskhand',
  version: () => 'Deskhand',
  hostname: () => 'localhost',
  endianness: () => 'LE',
  availableParallelism: () => PROCESSORS,
  cpus: () =>
    Array.from({ length: PROCESSORS }, () => ({
      model: 'browser',
      speed: 0,
      times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
    })),
  totalmem: () => MEMORY,
  freemem: () => MEMORY / 2,
  loadavg: () => [0, 0, 0],
  uptime: () => globalThis.process.uptime(),
  userInfo: () => ({ uid: 1000, gid: 1000, username: 'user', homedir: homedir(), shell: '/bin/bash' }),
  networkInterfaces: () => ({
    lo: [
      {
        address: '127.0.0.1',
        netmask: '255.0.0.0',
        family: 'IPv4',
        mac: '00:00:00:00:00:00',
        internal: true,
        cidr: '127.0.0.1/8',
      },
    ],
  }),
  ...missing('os', 'getPriority setPriority'),
};
