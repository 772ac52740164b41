import { matcher, MIRROR_PREFIX, remembered, type PathTest } from '@/core/workspace/guards';

const SAMPLE = ['example', 'sample', 'template', 'tmpl', 'tpl', 'dist', 'defaults', 'schema'];
const TRANSLATIONS = ['locale', 'locales', 'i18n', 'l10n', 'lang', 'translations'];

const isListed = matcher(`
.env
.env.*
.env-*
.env_*
.envrc
*.env
*.env.local
${SAMPLE.map((word) => `!.env*[._-]${word}\n!.env[._-]${word}.*\n!${word}.env\n!*[._-]${word}.env`).join('\n')}
!.env.d.ts
.ssh
.gnupg
.aws
.azure
.kube
kubeconfig
kubeconfig.y*ml
*.kubeconfig
**/.docker/config.json
.dockercfg
**/.config/gcloud
**/.config/gh/hosts.yml
id_rsa*
id_dsa*
id_ecdsa*
id_ed25519*
!id_*.pub
*.pem
!cacert.pem
*.key
*.p8
*.p12
*.pfx
*.ppk
*.jks
*.keystore
*.kdbx
key.properties
keystore.properties
signing.properties
*.tfstate
*.tfvars
*.tfvars.json
${SAMPLE.map((word) => `!${word}.tfvars\n!*[._-]${word}.tfvars`).join('\n')}
.terraformrc
credentials.tfrc.json
.netrc
_netrc
.npmrc
.yarnrc.yml
.pypirc
.pgpass
.my.cnf
.s3cfg
.htpasswd
.dev.vars
.git-credentials
.vault-token
.credentials
.credentials.json
credentials.json
credentials.toml
credentials.y*ml
secrets.json
secrets.toml
secrets.y*ml
${TRANSLATIONS.flatMap((name) => ['credentials', 'secrets'].map((file) => `!**/${name}/**/${file}.*`)).join('\n')}
!**/templates/**/secrets.y*ml
client_secret*.json
service-account*.json
service_account*.json
serviceaccount*.json
*firebase-adminsdk*.json
`);

/** What editors, file managers and people add to the name of a copy. */
const COPY_MARKS =
  /(~|\.(bak|backup|old|orig|save|copy|tmp|sw[a-p]|gz|bz2|xz|zst|\d+)|( -)? copy( \d+)?| \(\d+\))+$/i;

function isCopyOfListed(path: string): boolean {
  const start = path.lastIndexOf('/') + 1;
  const name = path.slice(start);
  const original = name.replace(/^\.?#|#$/g, '').replace(COPY_MARKS, '');
  if (original === name) return false;
  // Vim puts a dot before the name of its swap file.
  return [original, original.replace(/^\./, '')].some((one) => isListed(path.slice(0, start) + one));
}

const isMirror = matcher(`${MIRROR_PREFIX}*`);

/** Most of `.git` holds past contents of files, or the remotes' passwords. These parts hold neither. */
const isGitContent = matcher(`
**/.git/*
!**/.git/*HEAD
!**/.git/refs
!**/.git/packed-refs
!**/.git/logs
!**/.git/index
!**/.git/info
!**/.git/hooks
!**/.git/description
!**/.git/shallow
**/?*.git/objects
**/?*.git/config
`);

/** Hidden whatever the user allows. */
export const isAlwaysHidden: PathTest = (path) => isMirror(path) || isGitContent(path);

export const isBuiltInSecret = remembered(
  (path) => isListed(path) || isAlwaysHidden(path) || isCopyOfListed(path),
);

/** The user's patterns are matched apart from ours, so that a `!` in them cannot uncover anything. */
export function secretTest(userPatterns: string): PathTest {
  if (!userPatterns.trim()) return isBuiltInSecret;
  const isOwnSecret = remembered(matcher(userPatterns.replace(/^[ \t]+/gm, ''), 1));
  return (path) => isBuiltInSecret(path) || isOwnSecret(path);
}

/** Installed packages are other people's code. It has to run as it is, and is too much to scan. */
export const isDependency: PathTest = (path) =>
  /\/(node_modules|site-packages|dist-packages|\.venv)\//.test(path);
