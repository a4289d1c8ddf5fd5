const activities = ['keydown', 'pointerdown', 'pointermove', 'scroll']

/** Resolves when the user has not typed, pointed or scrolled for this long. */
export function idleFor(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const listening = new AbortController()
    let timer: ReturnType<typeof setTimeout> | undefined

    function finish() {
      listening.abort()
      resolve()
    }

    function restart() {
      clearTimeout(timer)
      timer = setTimeout(finish, milliseconds)
    }

    for (const type of activities) addEventListener(type, restart, { capture: true, signal: listening.signal })
    restart()
  })
}
