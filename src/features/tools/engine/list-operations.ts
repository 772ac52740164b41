import { z } from 'zod';
import { defineUserOperation } from '@/core/operations/operation';
import type { JsonSchema, OperationForm } from '@/features/tools/contract';

/** Null if the input holds something that only the browser can make, such as a folder's handle. */
function typeableSchema(input: z.ZodType): JsonSchema | null {
  let typeable = true;
  const schema = z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ zodSchema }) => {
      if (['custom', 'file'].includes(zodSchema._zod.def.type)) typeable = false;
    },
  });
  return typeable ? schema : null;
}

export const listOperations = defineUserOperation({
  name: 'list_operations',
  description: 'List every operation that can be run by hand, with the JSON schema of its input.',
  input: z.object({}),
  risk: 'read',
  needs: ['catalogue'],
  run: async (_input, { catalogue }): Promise<OperationForm[]> =>
    [...catalogue.values()].flatMap(({ name, description, risk, reach, input, parameters }) => {
      // use_tool is only the model's envelope for another operation.
      const schema =
        name === 'use_tool' ? null : ((parameters as JsonSchema | undefined) ?? typeableSchema(input));
      return schema ? [{ name, description, risk, reach, schema }] : [];
    }),
});
