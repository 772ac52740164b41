/** React's plugin asks Vite 8 for this. It only serves hot reloading, which a test run turns off. */
export const reactRefreshWrapperPlugin = (): { name: string } => ({
  name: 'builtin:vite-react-refresh-wrapper',
});
