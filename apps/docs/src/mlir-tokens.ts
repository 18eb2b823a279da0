/** The kinds of word that highlighting tells apart, in the manual and in the editor. The first that matches counts. */
export const MLIR_TOKENS = {
  comment: /\/\/.*/,
  string: /"(?:[^"\\]|\\.)*"/,
  value: /[%^][\w$.#-]+/,
  symbol: /[@#][\w$.]+/,
  type: /![\w$.]+|(?:memref|tensor|vector|complex|tuple)(?=<)|(?:index|none|[su]?i\d+|[bt]?f\d+)(?![\w.])/,
  number: /0x[\da-fA-F]+\b|(?:(?:\d+|\?)x)+|\d+(?:\.\d*)?(?:[eE][+-]?\d+)?|(?:true|false)\b/,
  op: /[a-z_]\w*(?:\.\w+)+|(?:module|return|call)\b/,
  keyword:
    /(?:to|step|in|ins|outs|else|do|iter_args|private|public|case|default|dense|affine_map|affine_set|floordiv|ceildiv|mod)\b/,
  word: /[A-Za-z_][\w$]*/,
} as const;
