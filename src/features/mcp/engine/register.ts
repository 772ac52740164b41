import type { EngineFeature } from '@/core/operations/operation';
import { mcpHooks, mcpOperations } from './operations';

export const mcp: EngineFeature = { operations: mcpOperations, hooks: [mcpHooks] };
