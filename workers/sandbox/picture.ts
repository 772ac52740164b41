import { snapdom } from '@zumer/snapdom';

Object.assign(globalThis, { drawPage: snapdom });
