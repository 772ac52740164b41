import { Buffer } from 'buffer';
import { zlibSync } from 'fflate';
import { findRepo, MemoryFileSystem } from 'just-git';
import type { Bytes } from '@/base/entries';
import { gitError } from '@/features/git/engine/errors';
import type { Repository } from '@/features/git/engine/repository';
import { tipsOf, walk } from '@/features/git/engine/revisions';
import { NO_OBJECT } from '@/features/git/engine/store/formats';
import { decode, encode } from '@/features/git/engine/store/git-files';
import { joined, sha1 } from '@/features/git/engine/store/objects';
import { PACKED_TYPES } from '@/features/git/engine/store/pack';
import { shortRef } from '@/features/git/engine/store/refs';
import { movedBranch, type Connection } from './remote';
import { newObjectsOf, type RemoteRef, type Transport } from './transport';

/** Beside the tips of all refs, the host is told of this many recent commits, so that it sends less. */
const RECENT = 200;
const FLUSH = encode('0000');

function packet(text: string): Bytes {
  const bytes = encode(text);
  return joined([encode((bytes.length + 4).toString(16).padStart(4, '0')), bytes]);
}

function packetsOf(data: Uint8Array): Uint8Array[] {
  const packets: Uint8Array[] = [];
  for (let at = 0; at < data.length;) {
    const digits = decode(data.subarray(at, at + 4));
    const length = Math.max(4, parseInt(digits, 16));
    if (!/^[\da-f]{4}$/.test(digits) || at + length > data.length)
      throw gitError("The host's answer broke off, or is not in git's smart HTTP protocol.");
    if (length > 4) packets.push(data.subarray(at + 4, at + length));
    at += length;
  }
  return packets;
}

/** The data of an answer, and what the host says beside it. */
function bandsOf(answer: Uint8Array): { data: Bytes; remarks: string } {
  const packets = packetsOf(answer);
  const band = (number: number): Bytes =>
    joined(packets.filter((one) => one[0] === number).map((one) => one.subarray(1)));
  const error =
    decode(band(3)) ||
    packets
      .filter((one) => one[0] === 69)
      .map(decode)
      .join('');
  if (error) throw gitError(`The host said: ${error.trim()}`);
  return { data: band(1), remarks: decode(band(2)).trim() };
}

async function packOf({ objects }: Repository, oids: string[]): Promise<Bytes> {
  const header = Buffer.from('PACK\0\0\0\x02\0\0\0\0', 'latin1');
  header.writeUInt32BE(oids.length, 8);
  const pieces: Uint8Array[] = [header];
  for (const oid of oids) {
    const { type, content } = await objects.read(oid);
    const size = [(PACKED_TYPES.indexOf(type) << 4) | (content.length & 15)];
    for (let rest = content.length >>> 4; rest > 0; rest >>>= 7) size.push(rest & 127);
    pieces.push(
      Uint8Array.from(size, (byte, at) => (at < size.length - 1 ? byte | 128 : byte)),
      zlibSync(content),
    );
  }
  const body = joined(pieces);
  return joined([body, await sha1(body)]);
}

/** just-git checks the pack and makes its index. */
async function keepPack({ files }: Repository, pack: Bytes): Promise<void> {
  const fs = new MemoryFileSystem({ '/.git/HEAD': '' });
  if (!(await (await findRepo(fs, '/'))?.objectStore.ingestPack(pack))) return;
  for (const name of await fs.readdir('/.git/objects/pack'))
    files.write(`objects/pack/${name}`, await fs.readFileBuffer(`/.git/objects/pack/${name}`));
}

/** As in gitprotocol-http(5) and gitprotocol-pack(5). just-git's own push would send a new branch's whole history. */
export function smartHttp(repository: Repository, { git }: Connection): Transport {
  let offered: string[] = [];
  const asking = (...wanted: string[]): string => wanted.filter((one) => offered.includes(one)).join(' ');
  const post = (service: string, pieces: Uint8Array[], hasEffect = false): Promise<Uint8Array> =>
    git(`/git-${service}`, {
      method: 'POST',
      headers: { 'content-type': `application/x-git-${service}-request` },
      body: joined(pieces),
      hasEffect,
    });

  return {
    async refs(use) {
      const refs = new Map<string, RemoteRef>();
      for (const line of packetsOf(
        await git(`/info/refs?service=git-${use === 'push' ? 'receive' : 'upload'}-pack`),
      )) {
        const [, oid, name = '', isPeeled, abilities] =
          /^([\da-f]{40}) ([^\0\n^]+)(\^\{\})?(?:\0(.*))?/.exec(decode(line)) ?? [];
        if (abilities) offered = abilities.split(' ');
        if (oid && oid !== NO_OBJECT)
          refs.set(name, isPeeled ? { oid, ...refs.get(name), peeled: oid } : { oid });
      }
      return refs;
    },

    async fetch(wanted) {
      const haves = new Set(await tipsOf(repository, 'refs'));
      let left = RECENT;
      for await (const { oid } of walk(repository, { from: [...haves], not: [] }))
        if (haves.add(oid) && --left === 0) break;
      const abilities = ` ${asking('multi_ack_detailed', 'side-band-64k', 'ofs-delta', 'no-progress')}`;
      const answer = await post('upload-pack', [
        ...[...new Set(wanted.map(([, oid]) => oid))].map((oid, at) =>
          packet(`want ${oid}${at === 0 ? abilities : ''}\n`),
        ),
        ...((await repository.files.text('shallow'))?.match(/\w+/g) ?? []).map((oid) =>
          packet(`shallow ${oid}\n`),
        ),
        FLUSH,
        ...[...haves].map((oid) => packet(`have ${oid}\n`)),
        packet('done\n'),
      ]);
      await keepPack(repository, bandsOf(answer).data);
    },

    async push({ ref, from, to, commits }) {
      const seen = new Set<string>();
      const oids = (await repository.objects.read(to)).type === 'tag' ? [to] : [];
      for (const commit of commits)
        for (const oid of [commit.oid, ...(await newObjectsOf(repository, commit, seen))]) oids.push(oid);
      const command = packet(
        `${from ?? NO_OBJECT} ${to} ${ref}\0${asking('report-status', 'side-band-64k')}\n`,
      );
      const answer = await post('receive-pack', [command, FLUSH, await packOf(repository, oids)], true);
      const { data, remarks } = offered.includes('side-band-64k')
        ? bandsOf(answer)
        : { data: answer, remarks: '' };
      const report = packetsOf(data).map((line) => decode(line).trim());
      if (report.includes(`ok ${ref}`)) return;
      const cause = [
        remarks,
        ...report.filter((line) => line !== 'unpack ok').map((line) => line.replace(`ng ${ref} `, '')),
      ]
        .filter(Boolean)
        .join('\n');
      throw /non-fast-forward|but expected|stale info/.test(cause)
        ? movedBranch(shortRef(ref))
        : gitError(`The host refused ${shortRef(ref)}: ${cause.slice(-1000)}`);
    },
  };
}
