import { LRUCache } from 'lru-cache';
import {
  createCssVariablesTheme,
  createHighlighterCoreSync,
  type GrammarState,
  type LanguageInput,
  type ThemedToken,
} from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';

export type Token = [content: string, color: string | undefined];

/** Colours the lines that were added to `code` since the last call with this `id`. */
export type Highlighter = (
  id: string,
  language: string,
  code: string,
) => Promise<{ from: number; lines: Token[][] }>;

/** By grammar name, followed by the other names and file endings that mean it. All ship for offline use. */
const GRAMMARS: Record<string, LanguageInput> = {
  'c h': () => import('shiki/langs/c.mjs'),
  'cpp c++ cc hpp': () => import('shiki/langs/cpp.mjs'),
  'csharp cs c#': () => import('shiki/langs/csharp.mjs'),
  css: () => import('shiki/langs/css.mjs'),
  'diff patch': () => import('shiki/langs/diff.mjs'),
  'docker dockerfile': () => import('shiki/langs/docker.mjs'),
  'go golang': () => import('shiki/langs/go.mjs'),
  'html htm vue svelte': () => import('shiki/langs/html.mjs'),
  ini: () => import('shiki/langs/ini.mjs'),
  java: () => import('shiki/langs/java.mjs'),
  'javascript js mjs cjs jsx': () => import('shiki/langs/javascript.mjs'),
  'json jsonc jsonl json5': () => import('shiki/langs/json.mjs'),
  'kotlin kt kts': () => import('shiki/langs/kotlin.mjs'),
  lua: () => import('shiki/langs/lua.mjs'),
  'make makefile': () => import('shiki/langs/make.mjs'),
  'markdown md': () => import('shiki/langs/markdown.mjs'),
  php: () => import('shiki/langs/php.mjs'),
  'powershell ps1': () => import('shiki/langs/powershell.mjs'),
  'python py': () => import('shiki/langs/python.mjs'),
  'ruby rb': () => import('shiki/langs/ruby.mjs'),
  'rust rs': () => import('shiki/langs/rust.mjs'),
  scss: () => import('shiki/langs/scss.mjs'),
  'shellscript sh bash shell zsh console': () => import('shiki/langs/shellscript.mjs'),
  sql: () => import('shiki/langs/sql.mjs'),
  swift: () => import('shiki/langs/swift.mjs'),
  toml: () => import('shiki/langs/toml.mjs'),
  tsx: () => import('shiki/langs/tsx.mjs'),
  'typescript ts mts cts': () => import('shiki/langs/typescript.mjs'),
  'xml svg': () => import('shiki/langs/xml.mjs'),
  'yaml yml': () => import('shiki/langs/yaml.mjs'),
};

const MAX_SESSIONS = 32;

interface Session {
  lang: string;
  code: string;
  lines: number;
  state?: GrammarState;
}

/** Each token costs the page a node, so neighbours that look alike become one, and plain text has no colour. */
function fewest(line: ThemedToken[]): Token[] {
  const tokens: Token[] = [];
  for (const { content, color: given } of line) {
    const color = given === 'var(--shiki-foreground)' ? undefined : given;
    const last = tokens.at(-1);
    if (last && (last[1] === color || !content.trim())) last[0] += content;
    else tokens.push([content, color]);
  }
  return tokens;
}

export function createHighlighter(): Highlighter {
  const shiki = createHighlighterCoreSync({
    themes: [createCssVariablesTheme({ name: 'deskhand' })],
    langs: [],
    engine: createJavaScriptRegexEngine({ forgiving: true }),
  });
  const sessions = new LRUCache<string, Session>({ max: MAX_SESSIONS });
  let queue: Promise<unknown> = Promise.resolve();

  const highlight: Highlighter = async (id, language, code) => {
    const [names, grammar] =
      Object.entries(GRAMMARS).find(([key]) => key.split(' ').includes(language.toLowerCase())) ?? [];
    const lang = names?.split(' ')[0];
    if (!lang || !grammar) return { from: 0, lines: [] };
    if (!shiki.getLoadedLanguages().includes(lang)) await shiki.loadLanguage(grammar);

    const earlier = sessions.get(id);
    const session =
      earlier?.lang === lang && code.startsWith(earlier.code) ? earlier : { lang, code: '', lines: 0 };
    if (code === session.code) return { from: session.lines, lines: [] };
    const { tokens, grammarState } = shiki.codeToTokens(code.slice(session.code.length, -1), {
      lang,
      theme: 'deskhand',
      grammarState: session.state,
      tokenizeMaxLineLength: 2000,
      // The first line also compiles the grammar, which on a busy machine outlasts the default half second.
      tokenizeTimeLimit: 20_000,
    });
    sessions.set(id, { lang, code, lines: session.lines + tokens.length, state: grammarState });
    return {
      from: session.lines,
      lines: tokens.map(fewest),
    };
  };

  return (id, language, code) => {
    const result = queue.then(() => highlight(id, language, code));
    queue = Promise.allSettled([result]);
    return result;
  };
}
