import type { EngineFeature } from '@/core/operations/operation';
import { providerOperations } from './operations';

export const providers: EngineFeature = { operations: providerOperations };
