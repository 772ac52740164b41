// These libraries are ports of Node's own modules, and come without types.
declare module 'node-inspect-extracted' {
  export { format, formatWithOptions, inspect, stripVTControlCharacters } from 'util';
}
declare module '@pkgjs/parseargs' {
  export { parseArgs } from 'util';
}
declare module 'browserify-zlib' {
  const zlib: typeof import('zlib');
  export default zlib;
}
declare module 'browserify-aes/browser' {
  export { createCipheriv, createDecipheriv, getCiphers } from 'crypto';
}
