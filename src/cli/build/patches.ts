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
    file: 'pptxgenjs/dist/pptxgen.es.js',
    fault:
      'Each run of a paragraph repeats its properties, which loses its bullet, and the workbook of a chart has a blank for 0.',
    edits: [
      [
        'paragraphPropXml = genXmlParagraphProperties(textObj, false);',
        "paragraphPropXml = idx > 0 ? '' : genXmlParagraphProperties(textObj, false);",
      ],
      [
        "length + idy + 1)}${idx + 2}\"><v>${data[idy].values[idx] || ''}",
        "length + idy + 1)}${idx + 2}\"><v>${data[idy].values[idx] ?? ''}",
      ],
    ],
  },
  {
    file: 'zod/v4/core/util.js',
    fault:
      'It tries whether it may generate code, which the content security policy reports as a violation. Its setting against that comes too late for a schema that loads first.',
    edits: [['if (globalConfig.jitless) {', 'if (true) {']],
  },
  {
    file: 'katex/dist/katex.mjs',
    fault:
      'Some signs, such as a vector’s arrow, get a `style` attribute, which the content security policy refuses.',
    edits: [
      [
        'createElementNS(svgNS, "svg");',
        'createElementNS(svgNS, "svg"); if (this.attributes.style) { node.style.cssText = this.attributes.style; delete this.attributes.style; }',
      ],
      [
        'if (Object.prototype.hasOwnProperty.call(this.attributes, attr)) {\n        node.setAttribute',
        'if (attr !== "style" && Object.hasOwn(this.attributes, attr)) {\n        node.setAttribute',
      ],
    ],
  },
  {
    file: 'unbash/dist/parser.js',
    fault: 'It drops a `(` after the name of a command, which bash takes for a syntax error.',
    edits: [
      [
        '        }\n        // Collect suffix words and redirects',
        `this.error("unexpected token '('", name.end); }`,
      ],
    ],
  },
  {
    file: 'jq-wasm/dist/inline.mjs',
    fault: 'It trims what jq prints, and gives jq neither files nor an environment.',
    edits: [
      [
        'stdout: stdoutSink.toString().trim(), stderr: stderrSink.toString().trim()',
        'stdout: stdoutSink.toString(), stderr: stderrSink.toString()',
      ],
      [
        'function runJq(jsonString, query, flags) {',
        `function runJq(jsonString, query, { args: given, stdin, files, directory }) {
          FS.mkdirTree(directory);
          FS.chdir(directory);
          for (const [path, bytes] of files) FS.mkdirTree(PATH.dirname(path)), FS.writeFile(path, bytes);
          stdinBuffer = stdin;
          return executeJq(['-M', ...given]);`,
      ],
      ['var ENV = {};', 'var ENV = { ...Module.env };'],
      [
        'const builder = resolveArg(options, platform2);',
        'const builder = () => ({ ...platform2.defaultBuilder(), env: options.env });',
      ],
    ],
  },
  {
    file: 'unenv/dist/runtime/node/url.mjs',
    fault: '`url.parse` prints a warning that Node 22 does not.',
    edits: [['if (!urlParseWarned) {', 'if (false) {']],
  },
  {
    file: 'assert/build/internal/util/comparisons.js',
    fault: 'Two URLs, or two errors with different causes, count as equal. Node tells them apart.',
    edits: [
      [
        'var val2Tag = objectToString(val2);',
        `var val2Tag = objectToString(val2);
        if (/^.object (URL|URLSearchParams).$/.test(val1Tag) && String(val1) !== String(val2)) return false;
        if (/^.object (WeakMap|WeakSet).$/.test(val1Tag)) return false;
        if (val1Tag === '[object RegExp]' && val1.lastIndex !== val2.lastIndex) return false;
        if (val1 instanceof Error && ['cause', 'errors'].some((key) => val1[key] !== val1 && !innerDeepEqual(val1[key], val2[key], strict, memos))) return false;`,
      ],
    ],
  },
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
    file: 'dexie/dist/modern/dexie.mjs',
    fault:
      'A live query that only returns the promise of an async function stops following what that reads after a nested call.',
    edits: [
      [
        'function liveQuery(querier) {',
        'function liveQuery(given) { const querier = async () => await given();',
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
  {
    file: 'just-git/dist/index.js',
    fault: 'To find one file, blame lists all files of every commit, which takes minutes in a long history.',
    edits: [['async function tr(e,t,n){', 'async function tr(e,t,n){return e.objectStore.fileIn(t,n);']],
  },
  {
    file: 'just-git/dist/index.js',
    fault: 'A merge drops the byte order mark of a file.',
    edits: [
      [
        'var yu=Object.defineProperty;',
        'class TextDecoder extends globalThis.TextDecoder{constructor(){super("utf-8",{ignoreBOM:true})}}var yu=Object.defineProperty;',
      ],
    ],
  },
  {
    file: 'just-git/dist/index.js',
    fault: 'To tell whether a working file has changed, it reads and hashes every one.',
    edits: [
      ['let d=await e.fs.readFileBuffer(f);i.set(c,await bt("blob",d))', 'i.set(c,await e.fs.hashFile(f))'],
      ['async function Kn(e,t){', 'async function Kn(e,t){return e.hashFile(t);'],
      [
        'te=await e.fs.readFileBuffer(ee);if(await bt("blob",te)!==U.hash)',
        'te=await e.fs.hashFile(ee);if(te!==U.hash)',
      ],
      [
        'J=await e.fs.readFileBuffer(te),ae=await ve(e,"blob",J)',
        'J=await e.fs.hashFile(te),ae=J===U?.hash?J:await ve(e,"blob",await e.fs.readFileBuffer(te))',
      ],
    ],
  },
  {
    file: 'just-git/dist/index.js',
    fault: 'A stash writes every file again, and fails at a symbolic link to a directory above.',
    edits: [
      [
        'async function ut(e,t){',
        'async function ut(e,t){if(await e.fs.hashFile(D(e.workTree,t.path))===t.hash)return;',
      ],
    ],
  },
  {
    file: 'just-git/dist/index.js',
    fault:
      "A worker looks for Node's zlib, and each object of a pack gets a buffer of thrice the rest of that pack.",
    edits: [
      ['if(!(typeof document<"u"))', 'if(false)'],
      ['n=new Zt(o*3)', 'n=new Zt(Math.min(o*3,1024))'],
    ],
  },
];
