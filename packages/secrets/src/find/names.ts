// What a variable's or a field's name says about its value.

export interface SecretName {
  kind: "password" | "token" | "key" | "secret";
  /** False for a name such as CACHE_KEY, whose value must also look random. */
  sure: boolean;
}

/** Every name that `readName` takes has one of these in it. */
export const NAME_HINT = /pass|pwd|secret|token|key|auth|credential|salt|cookie|_pat\b|_pw\b/gi;

const ABOUT_A_SECRET =
  /(?:^|_)(?:public|publishable|pub|max|min|num|has|is|page|next|continuation|cancel|cancellation)_|_(?:file|path|dir|url|uri|endpoint|host|port|id|ids|name|names|type|length|size|count|limit|ttl|expiry|expires|timeout|header|prefix|env|var|field|label|pattern|regex|hash|sock|method|mode|provider|version|algorithm|policy|user|username|email|region|arn)$/;
const RULES: [RegExp, SecretName][] = [
  [/(?:password|passwd|passphrase)(?:_\d+)?$|_(?:pass|pwd|pw)$/, { kind: "password", sure: true }],
  [/secret(?:_?key(?:_base)?)?(?:_\d+)?$/, { kind: "secret", sure: true }],
  [/token(?:_\d+)?$|_pat$|^_auth$/, { kind: "token", sure: true }],
  [
    /(?:api|access|private|signing|encryption|master|license|auth|account|service_role|client)_?keys?(?:_\d+|_data)?$/,
    { kind: "key", sure: true },
  ],
  [/(?:^|_)(?:password|passwd|pass|pwd)(?:_|$)/, { kind: "password", sure: false }],
  [/(?:^|_)(?:secrets?|credentials?|salt|cookie|auth)(?:_|$)/, { kind: "secret", sure: false }],
  [/(?:^|_)token_/, { kind: "token", sure: false }],
  [/(?:^|_)(?:api)?key(?:_|$)/, { kind: "key", sure: false }],
];

export function readName(name: string): SecretName | undefined {
  if (name === "PWD") return undefined;
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[-.]/g, "_")
    .toLowerCase();
  if (ABOUT_A_SECRET.test(words)) return undefined;
  return RULES.find(([pattern]) => pattern.test(words))?.[1];
}
