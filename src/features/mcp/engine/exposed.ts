import { DeskhandError, hasCode, toFailure } from '@/base/errors';
import type { Catalogue, Lendable } from '@/core/operations/operation';
import { toolSpecOf } from '@/core/operations/tool-spec';

export interface ExposedTool {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  annotations: { readOnlyHint: boolean };
}

export interface ExposedCall {
  client: string;
  name: string;
  input: unknown;
  readOnly: boolean;
}

export interface ExposedResult {
  content: { type: 'text'; text: string }[];
  isError?: boolean;
}

export function exposedTools(catalogue: Catalogue): ExposedTool[] {
  return [...catalogue.values()]
    .filter(({ exposed }) => exposed)
    .map((operation) => {
      const { name, description, parameters } = toolSpecOf(operation);
      return {
        name,
        description,
        inputSchema: parameters,
        annotations: { readOnlyHint: operation.risk === 'read' },
      };
    });
}

export function refusal(text: string): ExposedResult {
  return { content: [{ type: 'text', text }], isError: true };
}

/** Runs a call of another agent, under the user's policy and in the audit. What is refused is audited too. */
export async function callExposed(
  { catalogue, invokeAs }: Pick<Lendable, 'catalogue' | 'invokeAs'>,
  { client, name, input, readOnly }: ExposedCall,
): Promise<ExposedResult> {
  const refuse = (why: string): DeskhandError =>
    new DeskhandError('mcp_not_offered', `${why}: do this in Deskhand.`, { name });
  const isRead = catalogue.get(name)?.risk === 'read';
  try {
    const { text } = await invokeAs(
      { kind: 'mcp', client },
      {
        name,
        input,
        refusal: !catalogue.get(name)?.exposed
          ? refuse(`${name} is not offered to other agents`)
          : readOnly && !isRead
            ? refuse('This connection is read-only')
            : undefined,
      },
    );
    return { content: [{ type: 'text', text }] };
  } catch (error) {
    return refusal(
      toFailure(hasCode(error, 'needs_approval') ? refuse(`The user wants to be asked about ${name}`) : error)
        .message,
    );
  }
}
