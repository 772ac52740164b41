import type { EngineFeature } from '@/core/operations/operation';
import { deviceModelHooks, deviceModelOperations } from './operations';

export const deviceModels: EngineFeature = { operations: deviceModelOperations, hooks: [deviceModelHooks] };
