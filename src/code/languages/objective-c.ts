import type { Language } from './language.ts';
import { C } from './c.ts';
import { DOUBLE_QUOTED } from './forms.ts';

export const OBJECTIVE_C: Language = {
  ...C,
  name: 'Objective-C',
  extensions: 'm mm',
  telltale: /@(?:interface|implementation|protocol|property|end)\b|#import |[-+] ?\([\w *]+\)\w/,
  claims: { extension: 'h', words: '#import @interface @protocol' },
  forms: [{ ...DOUBLE_QUOTED, open: '@"' }, ...C.forms!],
  nameSigns: '@',
  marks: { '->': 'member', '::': 'scope' },
  words: {
    ...C.words,
    modifier: `${C.words!.modifier} nullable nonnull _Nullable _Nonnull __block __weak __strong __unused __kindof`,
    self: 'self',
    super: 'super',
    in: 'in',
    condition: `${C.words!.condition} @catch @synchronized`,
    reserved: `${C.words!.reserved} @ @interface @implementation @protocol @property @synthesize @dynamic @class @selector
      @encode @try @finally @throw @autoreleasepool @optional @required @private @public @protected @available @import`,
    end: '@end',
    literal: 'YES NO true false',
    nothing: 'nil Nil NULL',
    primitive: `${C.words!.primitive} id BOOL SEL`,
  },
  phrases: [
    ['mention', '@class/@synthesize/@dynamic/@import <statement>'],
    ['mention', '@protocol <name> ;/, <statement>'],
    ['mention', '@optional/@required/@private/@public/@protected/@end'],
    ['extension', '@interface/@implementation NAME () <until-end>'],
    ['class', '@interface NAME <>? : SUPERTYPES &<line>/{/< <until-end>'],
    ['class', '@interface/@implementation NAME <until-end>'],
    ['interface', '@protocol NAME <until-end>'],
    ['field', '@property ... ( ^ NAME ) <statement>'],
    ['field', '@property ()? TYPE NAME ;/<macro> <statement>'],
    ['function', '<in-type> <line> + ( TYPE ) WORD ... ;? {}', 'static'],
    ['function', '<in-type> <line> - ( TYPE ) WORD ... ;? {}'],
    ['function', '<in-type> <line> +/- ( TYPE ) WORD ... ;', 'bodiless'],
    ['enum', 'typedef NS_ENUM/NS_OPTIONS/NS_CLOSED_ENUM ( ... , NAME ) {}'],
    ['mention', '@selector ( NAMES )'],
    ['message', '<selector> WORD :/]'],
    ['key', '<after-value> <spaced> WORD <glued> :'],
    ['local', '~<in-brackets> ^<word> <glued> : ( TYPE ) NAME'],
  ],
  generics: '<>',
  conventions: { factories: 'alloc new', keepers: 'init copy autorelease retain' },
};
