/** What a release calls the standalone executable for this machine. The build gives it the same name. */
export function executableName(version: string): string {
  const system = process.platform === 'win32' ? 'windows' : process.platform;
  const processor = { x64: 'x86_64', arm64: 'aarch64' }[process.arch as string] ?? process.arch;
  return `rely-v${version}-${system}-${processor}${process.platform === 'win32' ? '.exe' : ''}`;
}

/** What `npm pack` calls the package. */
export const tarballName = (version: string): string => `rely-workbench-${version}.tgz`;
