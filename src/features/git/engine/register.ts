import type { EngineFeature } from '@/core/operations/operation';
import { gitOperations } from './operations';
import { survey } from './survey';

export const git: EngineFeature = { operations: gitOperations, hooks: [{ survey }] };
