// How templates write expressions. A `.html` file, a string or a file of an unknown kind may hold any of these, and
// their signs hardly clash, so all are tried on each. Every pattern has the flags `dg`.

export interface Notation {
  /** Text without this does not use the notation. */
  sign: RegExp;
  /** The group is an expression. */
  holes: RegExp;
  comments?: RegExp;
  /** It is filled in before a browser sees the page, so it is no part of a script that it stands in. */
  isServerSide?: boolean;
  /** A browser runs it: always, or in a text that matches this. */
  isScript?: true | RegExp;
  /** Bare words that name nothing in the project. */
  keywords?: string;
  /** The keywords and signs after which a word is a label, a parameter or a bean, and names nothing either. */
  beforeLabel?: RegExp;
  /**
   * Declarations of a variable `name`, anywhere in the text. It holds `value`, one of `items`, or something of `type`.
   * With `awaited`, it holds what that value emits.
   */
  locals?: readonly RegExp[];
  /** The group names the type whose members the expressions read, up to the first match of `until`. */
  context?: { type: RegExp; until?: RegExp };
  /** A dot with nothing before it reads a member of the context. */
  dotIsContext?: boolean;
}

const CHAIN = String.raw`[\w$][\w$.?!()]*`;
const ASYNC = String.raw`(?<awaited>\s*\|\s*async)?`;

/** Jinja, Django, Twig, Liquid, Nunjucks, Handlebars, Go, and Angular's text. */
const BRACES: Notation = {
  sign: /\{[{%#]/,
  holes: /\{\{((?:[^{}]|\{[^{}]*\}){1,4000}?)\}\}|\{%((?:(?!\{%)[^]){1,4000}?)%\}/dg,
  comments:
    /\{#\s[^]*?(?:#\}|$)|\{\{-?\s*\/\*[^]*?(?:\*\/\s*-?\}\}|$)|\{\{!--[^]*?(?:--\}\}|$)|\{\{! [^{}]*\}\}|\{%-?\s*comment\b[^]*?(?:endcomment\s*-?%\}|$)/dg,
  isServerSide: true,
  isScript: /^(?![^]*(?:\{%|\{\{-?\s*(?:end\b|\.)))[^]*?\s(?:(?:data-)?ng-\w+|\*ng\w+|v-if|v-for|\(click\))=/,
  beforeLabel: /^(?:block|endblock|macro)$/,
  keywords: `if else elif elseif unless for each in of is not and or as with set end range define template block extends
    include load import from macro true false null nil none None True False`,
  locals: [
    /\{%-?\s*for\s+(?:\w+,\s*)?(?<name>\w+)\s+in\b/dg,
    /\{%-?\s*(?:set|assign|with)\s+(?<name>\w+)\s*=/dg,
    /\{#\s*@var\s+(?<name>\w+)\s+\\?(?<type>[\w\\]+)\s*#\}/dg,
    /\bas \|(?<name>\w+)/dg,
  ],
  context: { type: /\/\*\s*gotype:\s*(?:\S*\/)?([\w.]+)\s*\*\//dg, until: /\{\{-?\s*(?:range|with)\b/dg },
  dotIsContext: true,
};

const ANGULAR: Notation = {
  sign: /[\])]=["']|\s[*#]\w|@(?:if|for|switch|let|defer)\b/,
  holes:
    /\s(?:\[[^\s=]+\]|\([\w.:@-]+\)|\*\w+)=(?:"([^"]*)"|'([^']*)')|@(?:if|else if|for|switch|case|defer)\s*\(([^{}@]*)\)\s*\{|@let\s+\w+\s*=([^;@]*);/dg,
  isScript: true,
  keywords: 'let of as track trackBy else then when on true false null undefined typeof',
  locals: [
    new RegExp(
      String.raw`(?:\blet\s+|@for\s*\(\s*)(?<name>[\w$]+)\s+of\s+\(?(?<items>${CHAIN})${ASYNC}\s*(?=[;")])`,
      'dg',
    ),
    new RegExp(
      String.raw`(?:ngIf="|@(?:else )?if\s*\()\(?(?<value>${CHAIN})${ASYNC}\)?;?\s+as\s+(?<name>[\w$]+)`,
      'dg',
    ),
    new RegExp(String.raw`@let\s+(?<name>[\w$]+)\s*=\s*(?<value>${CHAIN})${ASYNC}\s*;`, 'dg'),
    /(?:\blet[\s-]+|@for\s*\(\s*|\s#(?=\w+[\s=>/]))(?<name>[\w$]+)/dg,
    /\bas\s+(?<name>[\w$]+)(?=\s*[;")])/dg,
  ],
};

/** Handlers, and the attributes of AngularJS, Alpine, htmx, Knockout and Vue without a build. */
const SCRIPT_ATTRIBUTES: Notation = {
  sign: /=["']/,
  holes:
    /\s(?:(?:th:)?on[a-z]+|(?:data-)?ng-[\w-]+|[xv]-[\w:.-]+|[@:][a-z][\w:.-]*|data-bind|(?:data-)?hx-(?:on[\w:.-]*|\w+(?==.js:)))=(?:"([^"]*)"|'([^']*)')/dg,
  isScript: true,
  keywords: 'if else in of return new true false null undefined',
};

const LIVEWIRE: Notation = { sign: /\swire:|\$wire\./, holes: /\swire:[\w.-]+="([^"]*)"|\$wire\.(\w+(?:\(\))?)/dg };

const STIMULUS: Notation = {
  sign: /\sdata-action=/,
  holes: /#(?<=\sdata-action="[^"]{0,300}\w#)(\w+)/dg,
  isScript: true,
};

/** Thymeleaf, JSP, FreeMarker, Mako. */
const DOLLAR_BRACES: Notation = {
  sign: /[$*]\{/,
  holes: /[$*]\{((?:[^{}]|\{[^{}]*\}){1,4000})\}/dg,
  beforeLabel: /^[#@]$/,
  keywords: 'and or not eq ne lt gt le ge empty new true false null',
  locals: [/\bth:each="\s*(?<name>\w+)/dg],
};

const FACES: Notation = { ...DOLLAR_BRACES, sign: /xmlns:(?:h|f|ui)=/, holes: /#\{([^{}]+)\}/dg };

/** Scriptlets, and the double signs that other engines choose. */
const OTHER_BRACKETS: Notation = {
  sign: /<%|\[[[%]\s/,
  holes: /<%((?:(?!<%)[^]){1,4000}?)%>|\[%([^[%]+)%\]|\[\[\s([^[\]]+)\]\]/dg,
  comments: /<%(?:--|#)[^]*?(?:%>|$)/dg,
  isServerSide: true,
  keywords: DOLLAR_BRACES.keywords,
};

/** Haml, Slim and Pug, where a sign at a line's start or after its tag leads into code. */
export const INDENTED: Notation = {
  sign: /^[ \t]*[\w%.#-]*=+ /m,
  holes: /^[ \t]*(?:-|(?:if|each|unless)|[\w%.#-]*(?:\(.*\)|\{.*\})?!?=+) (.*)|#\{([^{}]*)\}/dgm,
  keywords: 'if else elsif unless each in do and or not',
};

const XAML_EVENT = String.raw`\w*(?:Click|Tapped|Down|Up|Enter|Leave|Move|Drop|Over|Focus|Execute|Wheel|Startup|Exit|ed|ing)`;

/** What XAML reads from the class behind it. */
const XAML_CLASS: Notation = {
  sign: /xmlns:x=/,
  holes: new RegExp(
    String.raw`\s${XAML_EVENT}="((?!True|False)[A-Za-z_]\w*)"|\{x:Bind\s+(?:Path=)?((?:\([^(){}"]*\)|[\w.:()])+)`,
    'dg',
  ),
  context: { type: /x:Class="([\w.]+)"/dg, until: /<DataTemplate[^>]*x:DataType/dg },
};

const XAML_BINDINGS: Notation = {
  sign: XAML_CLASS.sign,
  holes:
    /\{(?:Compiled|Template)?Binding\s+(?:Path=)?([\w.]+)(?![\w.=])|\b(?:Path|\w+MemberPath)="?([\w.]+)|\{x:(?:Static|Type)\s+(?:\w+:)?([\w.]+)/dg,
  context: {
    type: /(?:x:DataType="(?:\{x:Type )?|DesignInstance (?:Type=)?(?:\{x:Type )?)(?:\w+:)?(\w+)/dg,
    until: /<\w*(?:Template|Column|Style)\b|\s(?:Data|Binding)Context=|ElementName=|Source=\{/dg,
  },
};

/** A style's setters and triggers name a property of whatever it is applied to. */
const XAML_PROPERTIES: Notation = {
  sign: XAML_CLASS.sign,
  holes: /[\s.](?:Target)?Property="(?:\w+:)?([\w.]+)"/dg,
};

/** A tag helper of Razor reads a member of the page's model. */
const TAG_HELPERS: Notation = {
  sign: /\sasp-(?:(?:validation-)?for|items)=/,
  holes: /\sasp-(?:validation-)?for="([\w.[\]]+)"|\sasp-items="Model\.([\w.[\]]+)"/dg,
  context: { type: /^@model\s+([\w.]+)\s*$/dgm },
};

/** MyBatis reads a statement's parameters, and fills in its results, by their properties' names. */
export const STATEMENTS: Notation = {
  sign: /<(?:mapper|sqlMap)\s+namespace=/,
  holes: /[#$]\{\s*([\w.[\]]+)|\s(?:test|collection|property|keyProperty)="([^"]*)"/dg,
  comments: /<!--[^]*?(?:-->|$)/dg,
  keywords: 'and or not eq neq lt gt lte gte null true false',
  locals: [/\s(?:item|index)="(?<name>\w+)/dg],
};

export const NOTATIONS: readonly Notation[] = [
  BRACES,
  ANGULAR,
  SCRIPT_ATTRIBUTES,
  LIVEWIRE,
  STIMULUS,
  DOLLAR_BRACES,
  FACES,
  OTHER_BRACKETS,
  XAML_CLASS,
  XAML_BINDINGS,
  XAML_PROPERTIES,
  TAG_HELPERS,
];
