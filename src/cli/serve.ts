import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/** Serves the built app on loopback. The origin owns the user's data, so a busy port is never swapped. */
export async function serve(directory: string, port: number): Promise<void> {
  const files = sirv(directory, {
    // Look each file up afresh, so that a rebuild reaches open tabs as an update.
    dev: true,
    etag: true,
    setHeaders: (response, path) => {
      response.setHeader('X-Content-Type-Options', 'nosniff');
      response.setHeader('Content-Security-Policy', "frame-ancestors 'self'");
      // An isolated page may share memory between threads, which a model on the processor needs.
      response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
      response.setHeader('Cross-Origin-Embedder-Policy', 'credentialless');
      // The service worker adds this too, but it is not there on a first visit or after a hard reload.
      if (/\/(sandbox|runner)\.html$/.test(path)) response.setHeader('Connection-Allowlist', '()');
    },
  });
  try {
    await once(createServer(files).listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Error(
      `Port ${port} is in use. If Deskhand is already running, open http://127.0.0.1:${port}/. ` +
        'Otherwise free the port. --port picks another, which starts with an empty history.',
      { cause: error },
    );
  }
}
