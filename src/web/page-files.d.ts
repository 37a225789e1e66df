/** The built page, by address. See scripts/build-page.mjs. */
declare module 'virtual:page' {
  const files: Record<string, string>;
  export default files;
}
