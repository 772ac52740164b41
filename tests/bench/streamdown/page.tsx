// The baseline: streamdown as its README sets it up, with highlighting and without its word animation.
import { code } from '@streamdown/code';
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';

const PLUGINS = { code };
const log = document.querySelector('[role=log]');
const root = createRoot(log.firstElementChild);
new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log.firstElementChild);

function show(text: string, streaming: boolean) {
  root.render(
    <article aria-busy={streaming}>
      <Streamdown plugins={PLUGINS} isAnimating={streaming}>
        {text}
      </Streamdown>
    </article>,
  );
}

/** Every `batchMs`, shows what has come. */
async function ask(baseUrl: string, batchMs: number) {
  const body = JSON.stringify({ messages: [{ role: 'user', content: 'Go on' }] });
  const response = await fetch(`${baseUrl}/chat/completions`, { method: 'POST', body });
  let [text, shown, unread] = ['', '', ''];
  const update = () => text !== shown && show((shown = text), true);
  const timer = setInterval(update, batchMs);
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    const events = (unread + chunk).split('\n\n');
    unread = events.pop();
    for (const event of events.filter((data) => data.startsWith('data: {')))
      text += JSON.parse(event.slice('data: '.length)).choices[0].delta.content ?? '';
  }
  clearInterval(timer);
  show(text, false);
}

Object.assign(window, { ask, empty: () => root.render(null) });
