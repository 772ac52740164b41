import { hkdf } from '@noble/hashes/hkdf.js';
import { hmac } from '@noble/hashes/hmac.js';
import { md5, ripemd160, sha1 } from '@noble/hashes/legacy.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha224, sha256, sha384, sha512, sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import type { CHash } from '@noble/hashes/utils.js';
import { createCipheriv, createDecipheriv, getCiphers } from 'browserify-aes/browser';
import { Buffer } from 'buffer';
import { v4 as uuid } from 'uuid';
import { assertFunction, coded, missing, type Callback } from '@/sandbox/node/errors';
import { later } from '@/sandbox/node/loop';
import { asBuffer, bytesOf } from './buffer';
import { Transform, type Done } from './stream';

const webcrypto = globalThis.crypto;
const HASHES: Record<string, CHash> = {
  md5,
  ripemd160,
  sha1,
  sha224,
  sha256,
  sha384,
  sha512,
  'sha512-256': sha512_256,
  'sha3-256': sha3_256,
  'sha3-384': sha3_384,
  'sha3-512': sha3_512,
};

function algorithm(name: string): CHash {
  const hash = HASHES[String(name).toLowerCase().replace(/^rsa-/, '').replace(/^sha-/, 'sha')];
  if (!hash)
    throw new Error(
      `Digest method not supported: ${name}. Deskhand's sandbox has ${Object.keys(HASHES).join(', ')}.`,
    );
  return hash;
}

class KeyObject {
  readonly type = 'secret';
  readonly [Symbol.toStringTag] = 'KeyObject';

  constructor(private readonly bytes: Uint8Array) {}

  get symmetricKeySize(): number {
    return this.bytes.length;
  }

  export(): Buffer {
    return Buffer.from(this.bytes);
  }
}

function input(data: unknown, encoding?: BufferEncoding): Uint8Array {
  return data instanceof KeyObject
    ? data.export()
    : data instanceof ArrayBuffer
      ? new Uint8Array(data)
      : bytesOf(data, encoding);
}

const output = (bytes: Uint8Array, encoding?: BufferEncoding | 'buffer'): string | Buffer =>
  encoding && encoding !== 'buffer' ? asBuffer(bytes).toString(encoding) : asBuffer(bytes);

interface State {
  update: (bytes: Uint8Array) => unknown;
  digest: () => Uint8Array;
  clone: () => State;
}

class Hash extends Transform {
  #state?: State;

  constructor(state: State) {
    super();
    this.#state = state;
  }

  update(data: unknown, encoding?: BufferEncoding): this {
    this.#open().update(input(data, encoding));
    return this;
  }

  digest(encoding?: BufferEncoding): string | Buffer {
    const bytes = this.#open().digest();
    this.#state = undefined;
    return output(bytes, encoding);
  }

  copy(): Hash {
    return new Hash(this.#open().clone());
  }

  override _transform(chunk: Buffer, _: string, done: Done): void {
    this.update(chunk);
    done();
  }

  override _flush(done: Done): void {
    this.push(this.#open().clone().digest());
    done();
  }

  #open(): State {
    if (!this.#state) throw coded('ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
    return this.#state;
  }
}

function randomFill(view: ArrayBuffer | ArrayBufferView, offset = 0, size?: number): unknown {
  const bytes = (ArrayBuffer.isView(view) ? asBuffer(view) : new Uint8Array(view)).subarray(
    offset,
    size === undefined ? undefined : offset + size,
  );
  for (let at = 0; at < bytes.length; at += 65_536)
    bytes.set(webcrypto.getRandomValues(new Uint8Array(Math.min(65_536, bytes.length - at))), at);
  return view;
}

function randomInt(first: number, second?: number): number {
  const [least, limit] = second === undefined ? [0, first] : [first, second];
  if (!(limit > least)) throw coded('ERR_OUT_OF_RANGE', 'The value of "max" is out of range.', RangeError);
  const fair = 2 ** 48 - (2 ** 48 % (limit - least));
  for (;;) {
    const drawn = (randomFill(Buffer.alloc(6)) as Buffer).readUIntBE(0, 6);
    if (drawn < fair) return least + (drawn % (limit - least));
  }
}

/** With a callback as its last argument, it answers through that. */
function maybeLater(work: (...args: never[]) => unknown, isRequired = false): Callback {
  return (...args) => {
    const callback = isRequired || typeof args.at(-1) === 'function' ? args.pop() : undefined;
    const value = (work as Callback)(...args);
    if (!isRequired && !callback) return value;
    assertFunction(callback);
    return later(() => callback(null, value));
  };
}

interface ScryptOptions {
  N?: number;
  cost?: number;
  r?: number;
  blockSize?: number;
  p?: number;
  parallelization?: number;
}

const derivations = {
  pbkdf2: (password: unknown, salt: unknown, c: number, dkLen: number, digest: string) =>
    asBuffer(pbkdf2(algorithm(digest), input(password), input(salt), { c, dkLen })),
  scrypt: (
    password: unknown,
    salt: unknown,
    dkLen: number,
    {
      cost = 16_384,
      N = cost,
      blockSize = 8,
      r = blockSize,
      parallelization = 1,
      p = parallelization,
    }: ScryptOptions = {},
  ) => asBuffer(scrypt(input(password), input(salt), { N, r, p, dkLen })),
  hkdf: (digest: string, key: unknown, salt: unknown, info: unknown, length: number) =>
    hkdf(algorithm(digest), input(key), input(salt), input(info), length).slice().buffer,
  randomFill,
};

const randomBytes = maybeLater((size: number) => randomFill(Buffer.alloc(size)));
const withKey =
  (make: typeof createCipheriv | typeof createDecipheriv) =>
  (name: string, key: unknown, iv: Buffer | null) =>
    make(name, Buffer.from(input(key)), iv);

export const nodeCrypto = {
  ...Object.fromEntries(
    Object.entries(derivations).flatMap(([name, work]) => [
      [`${name}Sync`, work],
      [name, maybeLater(work, true)],
    ]),
  ),
  Hash,
  Hmac: Hash,
  KeyObject,
  createHash: (name: string) => new Hash(algorithm(name).create()),
  createHmac: (name: string, key: unknown) => new Hash(hmac.create(algorithm(name), input(key))),
  hash: (name: string, data: unknown, encoding: BufferEncoding = 'hex') =>
    output(algorithm(name)(input(data)), encoding),
  createSecretKey: (key: unknown, encoding?: BufferEncoding) => new KeyObject(input(key, encoding)),
  createCipheriv: withKey(createCipheriv),
  createDecipheriv: withKey(createDecipheriv),
  getCiphers,
  getHashes: () => Object.keys(HASHES),
  getFips: () => 0,
  randomBytes,
  pseudoRandomBytes: randomBytes,
  randomInt: maybeLater(randomInt),
  randomUUID: () => uuid({ random: webcrypto.getRandomValues(new Uint8Array(16)) }),
  getRandomValues: (view: Uint8Array<ArrayBuffer>) => webcrypto.getRandomValues(view),
  timingSafeEqual(a: unknown, b: unknown) {
    const [one, other] = [input(a), input(b)];
    if (one.length !== other.length)
      throw coded(
        'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
        'Input buffers must have the same byte length',
        RangeError,
      );
    return one.reduce((differs, byte, at) => differs | (byte ^ (other[at] ?? 0)), 0) === 0;
  },
  webcrypto,
  subtle: webcrypto.subtle,
  constants: {},
  ...missing(
    'crypto',
    `createSign createVerify sign verify Sign Verify createPrivateKey createPublicKey generateKeyPair generateKeyPairSync generateKey generateKeySync
    publicEncrypt publicDecrypt privateEncrypt privateDecrypt createECDH ECDH createDiffieHellman createDiffieHellmanGroup getDiffieHellman diffieHellman
    DiffieHellman DiffieHellmanGroup X509Certificate Certificate Cipher Cipheriv Decipher Decipheriv checkPrime checkPrimeSync generatePrime generatePrimeSync
    getCurves getCipherInfo setEngine setFips secureHeapUsed`,
  ),
};
