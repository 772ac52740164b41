import { CSPProvider } from '@base-ui/react/csp-provider';
import type { ReactElement } from 'react';
import { HashRouter, Route, Routes, useLocation } from 'react-router';
import { useOutdated } from '@/kit/db';
import { SkipLink } from '@/kit/focus';
import { WhichFolder } from '@/kit/folders/which-folder';
import { useLanguage } from '@/kit/i18n';
import { listOf, Slot } from '@/kit/slots';
import { Pane } from '@/kit/states';
import { Toasts } from '@/kit/toasts';
import { Landing } from './landing';
import { Overlays } from './overlays';
import { Rail } from './rail';
import { Outdated, UpdateNotice } from './updates';

function Shell(): ReactElement {
  const { pathname } = useLocation();
  return (
    <div className="isolate flex h-dvh flex-col-reverse overflow-hidden md:flex-row">
      <SkipLink />
      <Rail />
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">
        <UpdateNotice />
        <Slot of="shell.notices" />
        <div className="relative flex min-h-0 flex-1">
          <Pane resetKey={pathname}>
            <Routes>
              {listOf('screens').map(({ route, view: Screen }) => (
                <Route key={route} path={route} element={<Screen />} />
              ))}
              <Route path="*" element={<Landing />} />
            </Routes>
          </Pane>
        </div>
      </div>
      <Slot of="shell.dialogs" />
      <WhichFolder />
      <Overlays />
      <Toasts />
    </div>
  );
}

export function App(): ReactElement {
  const language = useLanguage();
  if (useOutdated()) return <Outdated />;
  return (
    <CSPProvider disableStyleElements>
      <HashRouter useTransitions={false}>
        <Pane>
          <Shell key={language} />
        </Pane>
      </HashRouter>
    </CSPProvider>
  );
}
