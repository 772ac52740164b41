import { partMissing } from './errors';

/** Whether the host no longer has a file of this build. Some hosts answer any unknown path with the app's page. */
function isGone({ status, headers }: Response): boolean {
  return (
    [403, 404, 410].includes(status) || (status === 200 && /html/.test(headers.get('content-type') ?? ''))
  );
}

/** Fetches a large file of this build, which the offline copy leaves out. */
export async function fetchPart(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (isGone(response)) throw partMissing();
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response;
}

/** The cause of a worker's `error` event, which has no message if the worker's script did not load. */
export function workerError(message: string | undefined): Error {
  return message ? new Error(message) : partMissing();
}
