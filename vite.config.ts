import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { runnerImport, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import { patchLibraries } from './src/cli/build/patch-libraries.ts';
import { sandboxParts } from './src/cli/build/sandbox-parts.ts';
import { DEXIE, sharedDexie } from './src/cli/build/shared-dexie.ts';
import { splitStrings } from './src/cli/build/strings.ts';

// connect-src is open because the user names the model's host. Nothing else may come from outside.
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "frame-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' blob: data:",
  "manifest-src 'self'",
  "connect-src 'self' https: http:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** A meta tag, so that the policy holds on any static host. The dev server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      '<title>',
      `<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />\n    <title>`,
    ),
};

/** The browser build of this Markdown helper needs a document, and a worker has none. */
const withoutDocument: Plugin = {
  name: 'without-document',
  enforce: 'pre',
  resolveId: {
    filter: { id: /^decode-named-character-reference$/ },
    handler: (id) => fileURLToPath(new URL(`node_modules/${id}/index.js`, import.meta.url)),
  },
};

const pwa = VitePWA({
  registerType: 'prompt',
  injectRegister: false,
  manifest: {
    name: 'Deskhand',
    short_name: 'Deskhand',
    description: 'An AI agent that works on your own folders',
    display: 'standalone',
    theme_color: '#17181c',
    background_color: '#17181c',
    icons: [
      { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
      { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
      { src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' },
    ],
  },
  workbox: {
    globPatterns: ['**/*.{html,js,css,svg,woff2}'],
    // The sandbox keeps its runtimes itself, from their first use on. Only the small one of a preview is here.
    globIgnores: ['assets/runtime-{kernel,shell,node,python,picture}-*.js'],
    clientsClaim: true,
    importScripts: ['sandbox-header.js'],
  },
});

const local = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const resolve = {
  alias: [
    { find: '@', replacement: local('src') },
    { find: /^dexie$/, replacement: DEXIE },
  ],
};

/** `virtual:schema` is the tables' indexes as plain data, with a way to load the rest of their declarations. */
const schema: Plugin = {
  name: 'schema',
  resolveId: { filter: { id: /^virtual:schema$/ }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: /virtual:schema$/ },
    async handler() {
      const file = local('src/app/tables.ts');
      const { module, dependencies } = await runnerImport<{ LAYOUT: unknown }>(file, { resolve });
      for (const watched of [file, ...dependencies]) this.addWatchFile(watched);
      const load = `async () => (await import(${JSON.stringify(file)})).TABLES`;
      return `export default { layout: ${JSON.stringify(module.LAYOUT)}, load: ${load} }`;
    },
  },
};

const quiet = { checks: { pluginTimings: false, moduleLevelDirective: false } };

export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? {
        publicDir: false,
        plugins: [patchLibraries()],
        ssr: { noExternal: true },
        build: { outDir: 'dist-cli' },
      }
    : {
        base: './',
        resolve,
        plugins: [
          react(),
          tailwindcss(),
          contentSecurityPolicy,
          sandboxParts(),
          splitStrings({
            strings: local('src/app/page/all-strings.ts'),
            entry: local('src/app/page/main.tsx'),
            resolve,
          }),
          schema,
          patchLibraries(),
          sharedDexie(),
          pwa,
        ],
        worker: {
          format: 'es',
          plugins: () => [withoutDocument, schema, sandboxParts(), patchLibraries(), sharedDexie()],
          rolldownOptions: quiet,
        },
        logLevel: 'warn',
        build: {
          reportCompressedSize: false,
          chunkSizeWarningLimit: 1500,
          // The content security policy takes fonts only as files.
          assetsInlineLimit: (file) => (/\.(woff2?|ttf)$/.test(file) ? false : undefined),
          // One file compresses better than the dozens that lazy screens would cut the first one into.
          rolldownOptions: {
            ...quiet,
            output: { codeSplitting: { groups: [{ name: 'start', tags: ['$initial'] }] } },
          },
        },
        test: {
          include: ['tests/unit/**/*.test.{ts,tsx}'],
          setupFiles: ['tests/support/setup.ts'],
          testTimeout: 60_000,
          maxWorkers: 2,
        },
      },
);
