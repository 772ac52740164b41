declare module 'virtual:strings/*' {
  const strings: Record<string, string>;
  export default strings;
}
