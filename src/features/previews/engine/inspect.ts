import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { fromFailure, toFailure } from '@/base/errors';
import { clip } from '@/base/text';
import { sleep } from '@/core/models/waiting';
import type { Result } from '@/core/operations/operation';
import { showImages } from '@/core/operations/show-image';
import { FILES_ORIGIN, PAGE_SIZES, type PageCard, type Target } from '@/features/previews/contract';
import { Visit, type VisitState } from '@/features/previews/visit';
import type { Problem, Step } from '@/sandbox/page/protocol';
import { loadFrom, pageFailed, siteOf, type Runner } from './site';

const ANSWER_SECONDS = 20;
const PNG_START = [0x89, 0x50, 0x4e, 0x47];

const HEADINGS: Record<Problem['kind'], string> = {
  build: 'Build errors',
  error: 'Console errors',
  request: 'Failed requests',
  unsupported: 'Not supported in a preview, so the real page may differ',
  warning: 'Console warnings',
  dialog: 'Dialogs, each answered with OK',
};

const description = z.object({ title: z.string(), text: z.string(), controls: z.array(z.string()) });
const png = z.custom<Bytes>(
  (value) => value instanceof Uint8Array && PNG_START.every((byte, at) => value[at] === byte),
);

class Hung extends Error {}

function sectionsOf(problems: VisitState['problems']): string[] {
  return Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const lines = problems
      .filter((one) => one.kind === kind)
      .map(({ text, count }) => `- ${text}${count > 1 ? ` (${count} times)` : ''}`);
    return lines.length > 0 ? `${heading}:\n${lines.join('\n')}` : [];
  });
}

interface Inspection {
  target: Target;
  steps: Step[];
  phone: boolean;
}

export async function inspect({ target, steps, phone }: Inspection, context: Runner): Promise<Result> {
  const { signal, sandbox } = context;
  const workspace = await context.workspace();
  const { site, url } = await siteOf(context, { chatId: workspace.chatId, side: 'draft' }, target);
  /** Also those of the pages that a step has left. */
  const problems = new Set<VisitState['problems'][number]>();
  let loading = 0;
  const visit = new Visit({
    openFrame: (port) => sandbox.openPage(port, PAGE_SIZES[phone ? 'phone' : 'wide'], signal),
    send: (request) => (loading++, loadFrom(context, site, request).finally(() => loading--)),
    isUnseen: true,
    onChange: (state) => state.problems.forEach((one) => problems.add(one)),
  });

  /** A page in an endless loop never answers. The time of its first build does not count. */
  async function inTime<T>(work: Promise<T>): Promise<T> {
    const done = new AbortController();
    async function giveUp(): Promise<never> {
      for (let left = ANSWER_SECONDS; left > 0; left -= Number(loading === 0 || !visit.state.isLoading))
        await sleep(1000, AbortSignal.any([signal, done.signal]));
      throw new Hung(
        `The page hung: it did not answer for ${ANSWER_SECONDS} s. A script may loop without end.`,
      );
    }
    return Promise.race([work, giveUp()]).finally(() => done.abort());
  }

  /** False if the page is still busy. It follows the page to wherever that goes meanwhile. */
  async function settle(): Promise<boolean> {
    const { arrival } = visit;
    await inTime(arrival);
    if (visit.state.failure) throw fromFailure(visit.state.failure);
    const isQuiet = await inTime(visit.page.settle().catch(() => false));
    return visit.arrival === arrival ? isQuiet : settle();
  }

  const notes: string[] = [];
  try {
    void visit.open(url);
    let isQuiet = await settle();
    if (visit.state.isHeldBack)
      notes.push(
        'Its scripts did NOT run, since this browser cannot cut the page off from the network. The user can run them in the App panel.',
      );
    for (const [at, step] of steps.entries()) {
      const failure = await inTime(visit.page.act(step).catch(toFailure));
      if (failure) notes.push(`Step ${at + 1} failed, and the later ones were not taken: ${failure.message}`);
      if (failure) break;
      await sleep((step.wait ?? 0) * 1000, signal);
      isQuiet = await settle();
    }
    if (!isQuiet) notes.push('It was still loading or changing.');
    const { title, text, controls } = description.parse(await inTime(visit.page.describe()));
    const found = [...problems];
    const picture = await sandbox
      .part('picture', () => {}, signal)
      .then(async (library) => png.parse(await inTime(visit.page.picture(library))))
      .catch((error: unknown) => void notes.push(`No picture could be made: ${toFailure(error).message}`));
    signal.throwIfAborted();

    const errors = found.filter(({ kind }) => /^(build|error|request)$/.test(kind)).length;
    const card: PageCard = {
      kind: 'page',
      target: 'path' in target ? { path: workspace.resolve(target.path) } : { url },
      errors,
    };
    if (picture) card.hash = await workspace.attach(picture);
    const room = Math.floor(context.settings.outputLimit * 0.4);
    const shown = text.replace(/\n{2,}/g, '\n').trim();
    const parts = [
      [
        `${visit.state.url?.replace(FILES_ORIGIN, '')} (${visit.state.status})${title && ` "${clip(title, 200)}"`}`,
        ...notes,
      ].join('\n'),
      ...(errors === 0 && !visit.state.isHeldBack ? ['No errors, and no failed requests.'] : []),
      ...sectionsOf(found),
      shown
        ? `Text:\n${clip(shown, room)}${shown.length > room ? `\n[${shown.length - room} more characters]` : ''}`
        : 'It shows no text.',
      ...(controls.length > 0 ? [`Controls:\n${controls.join('\n')}`] : []),
    ];
    const images = await showImages(context, picture ? [['page.png', picture]] : []);
    return { text: parts.join('\n\n'), images, card };
  } catch (error) {
    if (!(error instanceof Hung)) throw error;
    throw pageFailed([error.message, ...sectionsOf([...problems])].join('\n\n'));
  } finally {
    visit.close();
  }
}
