import { travel } from '@/sandbox/page/address';
import { act, describe } from '@/sandbox/page/controls';
import { connectPeer } from '@/sandbox/page/peer';
import { pick } from '@/sandbox/page/pick';
import { layers, picture } from '@/sandbox/page/picture';
import { settle, show } from '@/sandbox/page/show';
import { page } from '@/sandbox/page/state';

const own = { show, settle, back: () => travel(-1), describe, act, pick, picture, layers };

Object.assign(globalThis, { serve: (port: MessagePort) => (page.owner = connectPeer(port, own)) });
