/** The last part of a long name such as system:serviceaccount:ci:deployer, for a label. */
export function shortUsername(username: string): string {
  return username.length > 20 ? username.slice(username.lastIndexOf(':') + 1) : username
}
