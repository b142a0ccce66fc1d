// The tokens of Python, JavaScript with TypeScript, Go and Ruby: one mode for each language.
//
// Tokenizer picks the mode, passes over white space, and takes a token's kind from the last word of
// its rule's name. It shows every character beyond ASCII as an underscore. Every text is accepted,
// and a closing quote is optional, so that no text is scanned twice.
lexer grammar CodeLexer;

// The default mode is Python's.
PYTHON_COMMENT : '#' ~'\n'* | '\\' '\r'? '\n';
PYTHON_NAME    : WORD;
PYTHON_NUMBER  : DIGITS;
PYTHON_STRING
  : PREFIX? (SINGLE_QUOTED | DOUBLE_QUOTED)
  | PREFIX? '"""' (('"' '"'?)? (ESCAPE | ~["\\]))* '"""'?
  | PREFIX? '\'\'\'' (('\'' '\''?)? (ESCAPE | ~['\\]))* '\'\'\''?
  | [fF] '"' (FIELD | ESCAPE | ~["{\\\n])* '"'
  | [fF] '\'' (FIELD | ESCAPE | ~['{\\\n])* '\''
  ;
PYTHON_SIGN    : OPERATOR | '//' | ':=' | '->' | .;

fragment PREFIX        : [rRbBuUfF] [rRbBfF]?;
fragment FIELD         : '{{' | '{' ~[{}\n] (~[{}\n] | '{' ~[{}\n]* '}')* '}';
fragment WORD          : [a-zA-Z_] [a-zA-Z_0-9]*;
fragment DIGITS        : [0-9] [a-zA-Z_0-9]* ('.' [0-9] [a-zA-Z_0-9]*)?;
fragment ESCAPE        : '\\' ('\r\n' | .);
fragment SINGLE_QUOTED : '\'' (ESCAPE | ~['\\\n])* '\''?;
fragment DOUBLE_QUOTED : '"' (ESCAPE | ~["\\\n])* '"'?;
fragment SLASH_COMMENT : '//' ~'\n'* | '/*' (~'*' | '*'+ ~[*/])* ('*'+ '/')?;
fragment OPERATOR      : [-+*/%&|^<>=!] '=' | '**' | '<<' | '...';
fragment LOGICAL       : ('&&' | '||') '='?;
fragment BRACES        : '{' (~[{}] | '{' (~[{}] | '{' (~[{}] | '{' ~[{}]* '}')* '}')* '}')* '}';

mode JAVASCRIPT;
JAVASCRIPT_COMMENT : SLASH_COMMENT | '#!' ~'\n'*;
JAVASCRIPT_NAME    : [a-zA-Z_$#] [a-zA-Z_$0-9]*;
JAVASCRIPT_NUMBER  : DIGITS;
JAVASCRIPT_STRING
  : SINGLE_QUOTED
  | DOUBLE_QUOTED
  | '`' ('$'+ BRACES | '$'* ESCAPE | '$'+ ~[`\\${] | ~[`\\$])* '$'* '`'?
  ;
JAVASCRIPT_SIGN    : OPERATOR | LOGICAL | [=!] '==' | '=>' | '?.' | '??' '='? | '++' | '--' | .;

mode GO;
GO_COMMENT : SLASH_COMMENT;
GO_NAME    : WORD;
GO_NUMBER  : DIGITS;
GO_STRING  : SINGLE_QUOTED | DOUBLE_QUOTED | '`' ~'`'* '`'?;
GO_SIGN    : OPERATOR | LOGICAL | ':=' | '<-' | '++' | '--' | .;

mode RUBY;
RUBY_COMMENT : '#' ~'\n'* | '\\' '\r'? '\n' | '=begin' .*? ('\n=end' | EOF);
RUBY_NAME    : ('@' '@'? | '$')? WORD [?!]? | '$' [0-9];
RUBY_NUMBER  : DIGITS;
RUBY_HEREDOC : '<<' [~-]? ['"]? [A-Z] [A-Z_0-9]* ['"]?;
RUBY_STRING
  : '\'' (ESCAPE | ~['\\])* '\''?
  | '"' ('#'+ BRACES | '#'* ESCAPE | '#'+ ~["\\#{] | ~["\\#])* '#'* '"'?
  | '`' (ESCAPE | ~[`\\])* '`'?
  | ':' WORD [?!]?
  | '%' [wWiqQr] ('[' ~']'* ']'? | '(' ~')'* ')'? | BRACES)
  ;
RUBY_SIGN    : OPERATOR | LOGICAL | '===' | '=~' | '=>' | '->' | '::' | '&.' | '..' | .;

// What follows a slash that stands where an operand is expected.
mode AFTER_SLASH;
SLASH_REGEX : '/' (ESCAPE | OPEN_CLASS ']' | ~[/[\\\n])* ('/' [a-z]* | OPEN_CLASS)?;

fragment OPEN_CLASS : '[' (ESCAPE | ~[\]\\\n])*;
