/**
 * Gives an element the light or dark scheme of the text around its shadow root. Sites switch themes
 * by a class, an attribute, a media query or another stylesheet, and in all of them that colour changes.
 */
export function followScheme(element: HTMLElement): () => void {
  const probe = document.createElement('span')
  probe.className = 'scheme-probe'
  element.after(probe)

  function follow() {
    const lightness = /^oklab\(([\d.]+)/.exec(getComputedStyle(probe).outlineColor)?.[1]
    element.style.colorScheme = Number(lightness) > 0.62 ? 'dark' : 'light'
  }

  follow()
  probe.addEventListener('transitionend', follow)
  // Nothing in a hidden tab or section has transitions.
  const shown = new ResizeObserver(follow)
  shown.observe(element)
  return () => {
    shown.disconnect()
    probe.remove()
  }
}
