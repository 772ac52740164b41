export interface Patch {
  /** The file that is loaded, as a path in `node_modules`. */
  file: string;
  /** What is wrong without the patch. */
  fault: string;
  /** Each `found` must occur exactly once in the file. */
  edits: [found: string, replacement: string][];
}

/** Faults in libraries, mended as they are loaded. Each has a test that fails without it. */
export const PATCHES: Patch[] = [
  {
    file: 'dexie/dist/modern/dexie.mjs',
    // It needs those keys only while it is reading, when it does not yet know what it depends on.
    fault:
      'An idle live query collects the keys of every write until one concerns it, so it grows with a run.',
    edits: [
      ['let currentObs = {};', 'let currentObs = {}, latestObs;'],
      [
        'accumMuts = {};\n            const subscr = {};',
        'accumMuts = {};\n            const subscr = latestObs = {};',
      ],
      [
        'extendObservabilitySet(accumMuts, parts);',
        'extendObservabilitySet(accumMuts, parts); if (latestObs === currentObs && !shouldNotify()) return void (accumMuts = {});',
      ],
    ],
  },
  {
    file: '@secretlint/secretlint-rule-preset-recommend/module/index.js',
    // Only its rule for Google's key files uses them, which reads a file by its path and is not among ours.
    fault: "It imports Node's path and fs, which a browser does not have.",
    edits: [
      ["import path from 'node:path';", ''],
      ["const fs = await import('node:fs');", 'return;'],
      ["const path = await import('node:path');", ''],
    ],
  },
  {
    file: 'resolve.exports/dist/index.mjs',
    fault: 'Of two patterns that match, the longer wins. In Node, the one with more before its star does.',
    edits: [['n&&t.length<n.length', 'n&&(t.indexOf("*")-n.indexOf("*")||t.length-n.length)<0']],
  },
  {
    file: 'resolve.exports/dist/index.mjs',
    fault:
      'A condition whose nested conditions all fail ends the search. Node goes on, unless it meets null.',
    edits: [
      ['function t(e,n,r){if(e){', 'function t(e,n,r){if(null===e)return e;if(e){'],
      ['if(n.has(i))return t(e[i],n,r)', 'if(n.has(i)&&void 0!==(o=t(e[i],n,r)))return o'],
    ],
  },
];
