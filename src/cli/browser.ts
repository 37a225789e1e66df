import open from 'open';

/** Print the address as well: over SSH or in a container there is no browser, and that is no error. */
export function openInBrowser(address: string): void {
  open(address).then(
    (opener) => opener.on('error', () => {}),
    () => {},
  );
}
