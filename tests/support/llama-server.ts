import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { expect } from '@playwright/test';
import { onPath } from './find-browser';
import { listen } from './http';

const SMALL = 'HuggingFaceTB/SmolLM2-360M-Instruct';
/** It is trained to call tools. */
const LARGER = 'HuggingFaceTB/SmolLM2-1.7B-Instruct';
const CACHE = path.join(homedir(), '.cache', 'deskhand-tests');
const SOURCES = path.join(import.meta.dirname, '../model');

const run = (command: string, ...args: string[]) => execFileSync(command, args, { stdio: 'inherit' });

function serverProgram() {
  const own = path.join(CACHE, 'llama', 'bin', 'llama-server');
  const program = onPath('llama-server') ?? own;
  if (fs.existsSync(program)) return program;
  if (!onPath('micromamba')) throw new Error('Put llama-server (llama.cpp) or micromamba on PATH.');
  run('micromamba', 'create', '-y', '-q', '-p', path.join(CACHE, 'llama'), '-c', 'conda-forge', 'llama.cpp');
  return own;
}

/** The GGUF file that `DESKHAND_GGUF` names, or else a small model that is fetched and converted once. */
export function modelFile(repository = SMALL) {
  if (process.env.DESKHAND_GGUF) return process.env.DESKHAND_GGUF;
  const file = path.join(CACHE, `${path.basename(repository)}.gguf`);
  if (fs.existsSync(file)) return file;
  const python = path.join(CACHE, 'python', 'bin', 'python');
  run('python3', '-m', 'venv', path.join(CACHE, 'python'));
  run(python, '-m', 'pip', 'install', '-q', 'gguf', 'numpy', 'safetensors', 'huggingface_hub');
  run(python, path.join(SOURCES, 'convert.py'), repository, `${file}.part`);
  fs.renameSync(`${file}.part`, file);
  return file;
}

export async function startLlamaServer() {
  const [program, file] = [serverProgram(), modelFile(LARGER)];
  const freePort = await listen(() => {});
  freePort.close();
  const { origin } = freePort;
  const options = {
    host: '127.0.0.1',
    port: new URL(origin).port,
    'ctx-size': 8192,
    parallel: 1,
    temp: 0,
    predict: 200,
    // The converted file holds the template too, but as it was when that was made.
    ...(!process.env.DESKHAND_GGUF && { 'chat-template-file': path.join(SOURCES, 'chat-template.jinja') }),
  };
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const server = spawn(program, ['--model', file, '--jinja', ...flags], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  server.stderr.on('data', (chunk) => (log = (log + chunk).slice(-4000)));

  const state = () =>
    fetch(`${origin}/health`).then(
      (response) => (response.ok ? 'ready' : log),
      () => log,
    );
  try {
    await expect.poll(state, { timeout: 120_000 }).toBe('ready');
  } catch (error) {
    server.kill();
    throw error;
  }
  return { baseUrl: `${origin}/v1`, model: path.basename(file, '.gguf'), stop: () => void server.kill() };
}
