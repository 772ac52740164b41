import { liveQuery } from 'dexie';
import { rootChatId } from '@/core/chat/family';
import { readSettings } from '@/core/operations/settings';
import { attempt } from '@/kit/attempt';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';

/** Held by whichever Deskhand window has the focus, so that the others know the user is here. */
const FOCUS_LOCK = 'deskhand:focus';

function holdLockWhileFocused(): void {
  let release = (): void => {};
  function hold(): void {
    release();
    const blurred = new Promise<void>((resolve) => (release = resolve));
    void navigator.locks.request(FOCUS_LOCK, { mode: 'shared' }, () => blurred);
  }
  addEventListener('focus', hold);
  addEventListener('blur', () => release());
  if (document.hasFocus()) hold();
}

/** The chats that wait for the user. A sub-agent's question is answered in its root. */
async function waitingChats(): Promise<string[]> {
  const ids = await db.runs.where('state.status').equals('waiting').primaryKeys();
  const roots = new Set<string>();
  for (const id of ids) roots.add(await rootChatId(db, id));
  return [...roots];
}

async function notify(chatId: string): Promise<Notification | undefined> {
  if (!(await readSettings(db)).notify || Notification.permission !== 'granted') return undefined;
  if ((await navigator.locks.query()).held?.some(({ name }) => name === FOCUS_LOCK)) return undefined;
  // Every tab raises it, and the tag makes them one.
  const notification = new Notification(t('attention.title'), {
    body: (await db.chats.get(chatId))?.title,
    tag: chatId,
    icon: 'icon-192.png',
  });
  notification.onclick = () => {
    location.hash = `#/chat/${chatId}`;
    focus();
  };
  return notification;
}

/** Keeps the app's badge, and a notification for each chat, in step with the approvals that wait. */
export function watchAttention(): void {
  holdLockWhileFocused();
  const raised = new Map<string, Promise<Notification | undefined>>();
  liveQuery(waitingChats).subscribe((waiting) =>
    attempt(async () => {
      for (const [chatId, notification] of raised) {
        if (waiting.includes(chatId)) continue;
        raised.delete(chatId);
        void Promise.allSettled([notification.then((shown) => shown?.close())]);
      }
      const fresh = waiting.filter((chatId) => !raised.has(chatId));
      for (const chatId of fresh) raised.set(chatId, notify(chatId));
      // Only an installed app has a badge. Elsewhere the browser ignores or refuses this.
      if ('setAppBadge' in navigator) void Promise.allSettled([navigator.setAppBadge(waiting.length)]);
      for (const chatId of fresh) await raised.get(chatId);
    }),
  );
}
