declare module '*.md' {
  const text: string;
  export default text;
}

declare module '*?raw' {
  const text: string;
  export default text;
}

/** `RELY_UPDATE_SOURCE` as it was when scripts/build.mjs ran. */
declare const BUILT_IN_UPDATE_SOURCE: string;
