import { CSPProvider } from '@base-ui/react/csp-provider';
import type { ReactElement } from 'react';
import { HashRouter, Route, Routes, useLocation } from 'react-router';
import { DraftEditing } from '@/ui/changes/draft-editing';
import { UndoDialog } from '@/ui/changes/undo';
import { WhichFolder } from '@/ui/folders/which-folder';
import { Exposure } from '@/ui/connections/exposure';
import { MirrorFault } from '@/ui/data/mirror-notices';
import { useOutdated } from '@/ui/db';
import { useLanguage } from '@/ui/i18n';
import { Pane } from '@/ui/kit/states';
import { Toasts } from '@/ui/kit/toasts';
import { SkipLink } from './focus';
import { Landing } from './landing';
import { Overlays } from './overlays';
import { Rail } from './rail';
import { SECTIONS } from './sections';
import { Outdated, UpdateNotice } from './updates';

function Shell(): ReactElement {
  const { pathname } = useLocation();
  return (
    <div className="isolate flex h-dvh flex-col-reverse overflow-hidden md:flex-row">
      <SkipLink />
      <Rail />
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">
        <UpdateNotice />
        <MirrorFault />
        <Exposure />
        <div className="relative flex min-h-0 flex-1">
          <Pane resetKey={pathname}>
            <Routes>
              {SECTIONS.map(({ route, screen: Screen }) => (
                <Route key={route} path={route} element={<Screen />} />
              ))}
              <Route path="*" element={<Landing />} />
            </Routes>
          </Pane>
        </div>
      </div>
      <UndoDialog />
      <WhichFolder />
      <DraftEditing />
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
