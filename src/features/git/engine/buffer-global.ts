import { Buffer } from 'buffer';

// isomorphic-git expects Node's, so this module is imported before it.
globalThis.Buffer ??= Buffer;
