import { gitError } from '@/features/git/engine/errors';
import { formatCommit, formatPerson, short, zoneOf, type Person } from '@/features/git/engine/store/formats';
import { encode } from '@/features/git/engine/store/git-files';
import { oidOf } from '@/features/git/engine/store/objects';

export interface GitHubPerson {
  name: string;
  email: string;
  date: string;
}

interface Described {
  sha: string;
  message: string;
  verification?: { signature: string | null; payload: string | null };
}

export interface GitHubCommit extends Described {
  tree: { sha: string };
  parents: { sha: string }[];
  author: GitHubPerson;
  committer: GitHubPerson;
}

export interface GitHubTag extends Described {
  tag: string;
  object: { sha: string; type: string };
  tagger: GitHubPerson;
}

/** Every offset that a time zone has, in minutes. */
const OFFSETS = [
  ...Array.from({ length: 27 }, (_, at) => (at - 12) * 60),
  -570,
  -210,
  -150,
  210,
  270,
  330,
  345,
  390,
  525,
  570,
  630,
  765,
  825,
];

const personOf = ({ name, email, date }: GitHubPerson, zone: string): Person => ({
  name,
  email,
  zone,
  time: Date.parse(date) / 1000,
});

/**
 * GitHub describes a commit or a tag without its time zones and its last line end, and both are part of its id.
 * So they are tried until the id comes out. The zones that fitted last come first the next time.
 */
export function objectRebuilder(): {
  commit: (described: GitHubCommit) => Promise<Uint8Array>;
  tag: (described: GitHubTag) => Promise<Uint8Array>;
} {
  let zones = OFFSETS.map(zoneOf);

  async function find(
    type: 'commit' | 'tag',
    { sha, message }: Described,
    signed: string[],
    build: (message: string, first: string, second: string) => Uint8Array,
  ): Promise<Uint8Array> {
    for (const text of signed) if ((await oidOf(type, encode(text))) === sha) return encode(text);
    const alike = zones.map((zone) => [zone, zone] as const);
    const unlike =
      type === 'tag' ? [] : zones.flatMap((a) => zones.filter((b) => a !== b).map((b) => [a, b] as const));
    for (const [first, second] of [...alike, ...unlike]) {
      for (const ending of ['\n', '', '\n\n']) {
        const content = build(message + ending, first, second);
        if ((await oidOf(type, content)) !== sha) continue;
        zones = [...new Set([first, second, ...zones])];
        return content;
      }
    }
    throw gitError(
      `GitHub's API does not tell all of the ${type} ${short(sha)}, so it cannot be fetched here. Fetch in a terminal.`,
    );
  }

  return {
    commit(described) {
      const { payload, signature } = described.verification ?? {};
      const signed = [signature?.replace(/\n$/, ''), signature].flatMap((text) =>
        payload && text ? payload.replace('\n\n', () => `\ngpgsig ${text.replaceAll('\n', '\n ')}\n\n`) : [],
      );
      return find('commit', described, signed, (message, first, second) =>
        formatCommit({
          tree: described.tree.sha,
          parents: described.parents.map(({ sha }) => sha),
          author: personOf(described.author, first),
          committer: personOf(described.committer, second),
          message,
        }),
      );
    },
    tag(described) {
      const { object, tag, tagger, verification } = described;
      const signed = verification?.payload ? [verification.payload + verification.signature] : [];
      return find('tag', described, signed, (message, zone) =>
        encode(
          `object ${object.sha}\ntype ${object.type}\ntag ${tag}\ntagger ${formatPerson(personOf(tagger, zone))}\n\n${message}`,
        ),
      );
    },
  };
}
