// Whether a shell would leave a value as it is, at some place in a command.

const TOKEN =
  /\\[\s\S]|'[^']*(?:'|$)|"(?:[^"\\]|\\[\s\S])*(?:"|$)|(?<!<)<<-? ?(["'\\]?)(\w+)["']?[\s\S]*?(?:\n\t*\2\n|$)/g;

export function survivesShell(command: string, at: number, value: string): boolean {
  if (/^[\w@%+=:,./-]*$/.test(value)) return true;
  const around = command
    .matchAll(TOKEN)
    .find(({ 0: token, index }) => index < at && at < index + token.length);
  const [token = "", quote, hereDocument] = around ?? [];
  if (hereDocument) return quote !== "" || !/[$`\\]/.test(value);
  if (token.startsWith("'")) return !value.includes("'");
  return token.startsWith('"') && !/[$`\\"]/.test(value);
}
