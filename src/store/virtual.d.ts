/** What `app/tables.ts` lists. The build turns it into this, so that the first screen loads none of its rules. */
declare module 'virtual:schema' {
  const schema: import('./db').Schema;
  export default schema;
}
