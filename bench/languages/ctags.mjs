// Compares our functions, methods and types with those of Universal Ctags, by file, line and name.
import { execFileSync } from 'node:child_process';

const OUR_KINDS = /^(function|method|constructor|class|struct|interface|enum|type)$/;
const THEIR_KINDS =
  /^(function|method|singletonMethod|subroutine|procedure|class|object|struct|interface|implementation|protocol|trait|enum|type|typedef|typealias|table|view|trigger)$/;

/** Ctags keeps a name's qualifiers and all parts of a selector. */
const plainName = (name, language) =>
  language === 'R'
    ? name.replaceAll('`', '')
    : language === 'ObjectiveC'
      ? name.split(':')[0]
      : name
          .replace(/\{.*/, '')
          .split(/[.:]+(?=\w)/)
          .at(-1);

function tagsOf(root, language) {
  const options = [
    '-R',
    `--language-force=${language}`,
    '--output-format=json',
    '--fields=+nK',
    '--sort=no',
    '-f',
    '-',
  ];
  return execFileSync('ctags', options, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 })
    .match(/.+/g)
    .map((line) => JSON.parse(line))
    .filter((tag) => tag._type === 'tag' && !/^(<lambda>|anonFunc)/.test(tag.name))
    .map((tag) => ({ ...tag, name: plainName(tag.name, language) }));
}

/** Ctags tags a function's first clause and not the signature before it. */
const isSignature = ({ name, lastLine }, all) =>
  all.some((each) => each.name === name && each.line > lastLine && each.line <= lastLine + 2);

/** A definition of any other kind on one side, such as a variable, still confirms the other side's. */
export function compareWithCtags(root, language, files) {
  const definitionsIn = new Map(files.map((file) => [file.path, file.definitions]));
  // Ctags may give the line where a header ends, or that of a later clause.
  const theirs = tagsOf(root, language).map(({ path, line, name, kind }) => {
    const same = definitionsIn.get(path).filter((each) => each.name === name);
    const around =
      same.find((each) => each.line === line) ??
      same.findLast((each) => each.firstLine <= line && line <= each.lastLine);
    return { site: `${path}:${around?.line ?? line} ${name}`, kind };
  });
  const ours = files.flatMap(({ path, definitions }) =>
    definitions.map((each) => ({
      site: `${path}:${each.line} ${each.name}`,
      kind: language === 'Haskell' && isSignature(each, definitions) ? 'signature' : each.kindName,
    })),
  );
  const sites = (list, kinds = /./) => new Set(list.filter(({ kind }) => kinds.test(kind)).map(({ site }) => site));
  const [allOurs, allTheirs] = [sites(ours), sites(theirs)];
  const counted = [...new Set([...sites(ours, OUR_KINDS), ...sites(theirs, THEIR_KINDS)])].sort();
  return {
    agreed: counted.filter((site) => allOurs.has(site) && allTheirs.has(site)),
    onlyOurs: counted.filter((site) => !allTheirs.has(site)),
    onlyTheirs: counted.filter((site) => !allOurs.has(site)),
  };
}
