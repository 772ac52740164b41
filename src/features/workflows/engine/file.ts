import { DeskhandError } from '@/base/errors';
import { decodeText } from '@/base/text';
import { parseArguments } from '@/core/operations/call-request';
import { WORKFLOW_FILE } from '@/features/workflows/contract';
import { jsonFaultIn } from '@/features/workflows/json-text';

const LIMIT = { megabytes: 5 };

/** What `save_workflow` has yet to check. */
export async function readWorkflowFile(file: Blob): Promise<object> {
  if (file.size > LIMIT.megabytes * 2 ** 20)
    throw new DeskhandError('workflow_too_large', `A workflow's file can have ${LIMIT.megabytes} MB.`, LIMIT);
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  const parsed = parseArguments(text);
  if (!parsed?.nodes) {
    throw (
      jsonFaultIn(text) ?? new DeskhandError('not_a_workflow', 'This file is no workflow: it has no "nodes".')
    );
  }
  if (Number(parsed.version) > WORKFLOW_FILE.version)
    throw new DeskhandError(
      'newer_format',
      'A newer version of Deskhand wrote this. Update Deskhand, and try again.',
    );
  return parsed;
}
