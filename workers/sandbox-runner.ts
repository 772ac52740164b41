import '@/sandbox/kernel/globals';

// Built as one file, and started inside a frame with no origin and no network: see ui/sandbox/frames.ts.
import { serve } from '@/sandbox/kernel/runner';

Object.assign(globalThis, { serve });
