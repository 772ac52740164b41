declare module 'virtual:sandbox-parts' {
  const parts: Record<string, { url: string; size: number }>;
  export default parts;
}
