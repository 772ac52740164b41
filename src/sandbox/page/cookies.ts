/** Every page is on localhost, and a cookie's path is not looked at. */
export type Jar = Map<string, { value: string; isHttpOnly: boolean }>;

/** Follows a `Set-Cookie` line. */
export function withCookie(jar: Jar, line: string): Jar {
  const [, name = '', value = ''] = /^\s*([^=;]*)=?([^;]*)/.exec(line) ?? [];
  const setting = (key: string): string | undefined => new RegExp(`;\\s*${key}=([^;]*)`, 'i').exec(line)?.[1];
  const age = setting('max-age');
  const isGone = age ? Number(age) <= 0 : Date.parse(setting('expires') ?? '') <= Date.now();
  if (isGone) jar.delete(name);
  else jar.set(name, { value, isHttpOnly: /;\s*httponly/i.test(line) });
  return jar;
}

export function cookiesOf(jar: Jar, forServer = false): string {
  return [...jar]
    .flatMap(([name, { value, isHttpOnly }]) => (isHttpOnly && !forServer ? [] : `${name}=${value}`))
    .join('; ');
}
