import { z } from 'zod';
import { defineOperation, defineUserOperation } from '@/core/operations/operation';
import { writeSettings } from '@/core/operations/settings';
import { runByHand } from './by-hand';
import { serverOperations } from './servers/operations';

const MAX_SOURCE_LENGTH = 1_000_000;
const DEFAULT_SECONDS = 120;

const source = z.string().min(1).max(MAX_SOURCE_LENGTH);
const timeout = z.number().positive().max(600).optional().describe(`Seconds, default ${DEFAULT_SECONDS}`);

const runCommand = defineOperation({
  name: 'run_command',
  description: 'Run bash in the sandbox, from the working folder.',
  input: z.object({ command: source, timeout }),
  risk: 'sandbox',
  needs: ['sandbox', 'search'],
  repeatable: true,
  reach: 'core',
  run: async ({ command, timeout: seconds = DEFAULT_SECONDS }, context) =>
    (await import('./run')).runScript({ kind: 'shell', source: command, seconds }, context),
});

const runPython = defineOperation({
  name: 'run_python',
  description: 'Run Python in the sandbox. Print what you need to see. Saved images are shown.',
  input: z.object({ code: source, timeout }),
  risk: 'sandbox',
  needs: ['sandbox', 'search'],
  repeatable: true,
  reach: 'core',
  run: async ({ code, timeout: seconds = DEFAULT_SECONDS }, context) =>
    (await import('./run')).runScript({ kind: 'python', source: code, seconds }, context),
});

const installPythonPackages = defineOperation({
  name: 'install_python_packages',
  description:
    'Download Python packages for the sandbox (pip install), such as openpyxl, numpy or pandas, with what they need.',
  input: z.object({ packages: z.array(z.string().max(200)).min(1).max(60) }),
  risk: 'external',
  repeatable: true,
  reach: 'extra',
  async run({ packages }, context) {
    const { installPackages, unknownExtras } = await import('./packages');
    const added = await installPackages(packages, context);
    const names = added.map(({ name, version }) => `${name} ${version}`).join(', ');
    const outcome = names ? `Installed ${names}.` : 'They are installed already.';
    return { text: [outcome, ...(await unknownExtras(context.db, packages))].join(' ') };
  },
});

const removePythonPackage = defineUserOperation({
  name: 'remove_python_package',
  description: 'Remove a downloaded Python package.',
  input: z.object({ name: z.string() }),
  risk: 'record',
  atomic: true,
  run: ({ name }, { db }) => db.pythonPackages.delete(name),
});

const address = z.url({ protocol: /^https?$/ });

const setPackageSources = defineUserOperation({
  name: 'set_package_sources',
  description: 'Choose where Python packages come from.',
  input: z.object({ index_url: address, pyodide_url: address.or(z.literal('')) }),
  risk: 'record',
  atomic: true,
  run: ({ index_url: pythonIndexUrl, pyodide_url: pyodidePackagesUrl }, { db, now }) =>
    writeSettings(db, { pythonIndexUrl, pyodidePackagesUrl }, now()),
});

export const sandboxOperations = [
  runCommand,
  runPython,
  runByHand,
  ...serverOperations,
  installPythonPackages,
  removePythonPackage,
  setPackageSources,
] as const;
