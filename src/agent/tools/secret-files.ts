import picomatch from 'picomatch';

const SECRET_NAMES = [
  '{.env,.env.*,.env-*,.env_*,*.env,.envrc,.dev.vars}',
  '*.{pem,key,p8,p12,pfx,ppk,jks,keystore,kdbx,tfvars,tfstate,tfstate.backup}',
  'id_{rsa,dsa,ecdsa,ed25519}*',
  '{.npmrc,.pypirc,.netrc,_netrc,.pgpass,.htpasswd,.git-credentials,.vault-token,kubeconfig,.*_history}',
  '{credentials,.credentials,secrets,.secrets}{,.json,.yaml,.yml,.toml,.ini,.txt}',
  '{service-account,service_account,client_secret}*.json',
  '{.ssh,.aws,.azure,.gnupg,.kube,.docker,.secrets}/**',
  '{mcp.json,.mcp.json,opencode.json,opencode.jsonc,.codex/config.toml,.claude/settings.local.json}',
  '{.git/config,.claude.json,.codex/auth.json,.config/gh/hosts.yml}',
];
const HARMLESS_NAMES = ['*.{example,sample,template,dist,pub}'];

const anywhere = (names: string[]) =>
  picomatch(
    names.map((name) => `**/${name}`),
    { dot: true, nocase: true },
  );
const [isSecret, isHarmless] = [anywhere(SECRET_NAMES), anywhere(HARMLESS_NAMES)];

/** Whether files of this name, given with forward slashes, usually hold keys or passwords. */
export function isSecretFile(name: string): boolean {
  return isSecret(name) && !isHarmless(name);
}

const PRIVATE_KEY = /-----BEGIN [A-Z\d ]*PRIVATE KEY[A-Z ]*-----[^]{0,200}?[A-Za-z\d+/]{40}|^PuTTY-User-Key-File-\d/m;

/** A key file may have any name, as a deploy key or a cloud account's JSON does. */
export const holdsPrivateKey = (text: string): boolean => PRIVATE_KEY.test(text);
