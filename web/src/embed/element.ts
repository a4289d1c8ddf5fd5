// The entry point of embed.js. It stays small: all but this is fetched when an embed nears the screen.

const block = new CSSStyleSheet()
block.replaceSync(':host(:not([hidden])) { display: block }')

const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) void (target as WhyMatch).start()
  },
  { rootMargin: '200px' },
)

class WhyMatch extends HTMLElement {
  #root = this.attachShadow({ mode: 'open' })
  #stop?: () => void

  constructor() {
    super()
    // The code blocks show through the slot until the engine is ready.
    this.#root.append(document.createElement('slot'))
    this.#root.adoptedStyleSheets = [block]
  }

  connectedCallback() {
    nearScreen.observe(this)
  }

  disconnectedCallback() {
    nearScreen.unobserve(this)
    // An element that is only being moved is back by then, and keeps what was typed.
    queueMicrotask(() => {
      if (this.isConnected) return
      this.#stop?.()
      this.#stop = undefined
    })
  }

  async start() {
    nearScreen.unobserve(this)
    // If it cannot be fetched, the code blocks stay, and the site's error handlers are not troubled.
    const live = await import('./mount.tsx').catch(console.error)
    if (live && this.isConnected) this.#stop ??= live.mount(this, this.#root)
  }
}

// A page may include the script once for each embed, and under more than one address.
if (!customElements.get('why-match')) customElements.define('why-match', WhyMatch)
