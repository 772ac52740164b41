import { linesOf } from '@/base/text';

/** By key, such as `remote.origin.url`. Of several values, the last counts. */
export type Config = Map<string, string>;

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', b: '\b' };

function valueOf(written: string): string {
  const [kept = ''] = /^(?:"(?:\\.|[^"\\])*"|\\.|[^"#;\\])*/.exec(written) ?? [];
  return kept.trim().replace(/\\(.)|"/g, (_, escaped = '') => ESCAPES[escaped] ?? escaped);
}

/** Section and variable names ignore letter case, and a subsection's does not. */
export function configKey(key: string): string {
  return key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());
}

/** The format is in git-config(1). Includes are not followed, since they lie outside the folder. */
export function parseConfig(text: string): Config {
  const config: Config = new Map();
  let section = '';
  for (const line of linesOf(text.replace(/^\uFEFF|\\\r?\n/g, ''))) {
    const [header = '', name, subsection] = /^\s*\[([\w.-]+)(?:\s+("(?:\\.|[^"\\])*"))?\]/.exec(line) ?? [];
    if (name) section = subsection ? `${name}.${valueOf(subsection)}` : name;
    const [, variable, value] = /^\s*([a-z][\w-]*)\s*(?:=(.*))?/i.exec(line.slice(header.length)) ?? [];
    if (variable)
      config.set(configKey(`${section}.${variable}`), value === undefined ? 'true' : valueOf(value));
  }
  return config;
}

export function isOn(config: Config, key: string): boolean {
  return /^(true|yes|on|1)$/i.test(config.get(key) ?? '');
}

/** Any other key can hold a credential, as `http.extraHeader` does. */
const HARMLESS =
  /^(core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|autocrlf|eol|symlinks|precomposeunicode|hookspath|quotepath)|user\.(name|email)|remote\..+\.(url|pushurl|fetch)|branch\..+\.(remote|merge|rebase)|merge\.(ff|conflictstyle)|pull\.(ff|rebase)|push\.default|commit\.gpgsign|init\.defaultbranch)$/;

/** What is kept of a config, which is then safe to print: the keys that are known to be harmless, and no URL's password. */
export function withoutSecrets(config: Config): Config {
  return new Map(
    [...config]
      .filter(([key]) => HARMLESS.test(key))
      .map(([key, value]) => [key, value.replace(/^(https?:\/\/)[^/]*@/i, '$1')]),
  );
}

export function formatConfig(config: Config): string {
  return [...Map.groupBy(config, ([key]) => key.slice(0, key.lastIndexOf('.')))]
    .map(([section, entries]) => {
      const header = section.replace(/\.(.*)/, (_, name: string) => ` ${JSON.stringify(name)}`);
      const lines = entries.map(
        ([key, value]) => `\t${key.slice(section.length + 1)} = ${JSON.stringify(value)}\n`,
      );
      return `[${header}]\n${lines.join('')}`;
    })
    .join('');
}
