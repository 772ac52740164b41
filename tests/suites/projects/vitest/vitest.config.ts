import path from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [react()],
  resolve: { alias: { '~': path.join(import.meta.dirname, 'src') } },
  test: { include: ['src/*.check.{ts,tsx}'], setupFiles: ['./setup.ts'] },
});
