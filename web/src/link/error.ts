/** Why a link or an embed cannot be opened, or a link written. The message is for the user. */
export class LinkError extends Error {
  override readonly name = 'LinkError'
  readonly code: 'cut-off' | 'damaged' | 'newer' | 'too-large' | 'not-found'

  constructor(code: LinkError['code'], message: string) {
    super(message)
    this.code = code
  }
}

export const cutOff = () =>
  new LinkError(
    'cut-off',
    'This link is cut off: its end is missing. Chat and mail tools shorten long links, so ask for the whole link, or for the scenario as a file.',
  )

export const damaged = (detail: string) =>
  new LinkError('damaged', `This link is damaged: ${detail}. Ask for it again.`)

export const tooLarge = () =>
  new LinkError('too-large', 'This link is too large: it holds more than the limit of 8 MiB for one text.')

export const textInQuery =
  'The text after this link’s “?” was not opened. It belongs after “#”, because a browser sends what follows “?” to the host.'

export const altered = () => damaged('some of its characters were changed or lost')
