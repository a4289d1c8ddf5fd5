import { computed, signal } from '@preact/signals'
import { IconButton } from '../ui/index.ts'
import { recall, remember } from './storage.ts'

const systemQuery = matchMedia('(prefers-color-scheme: dark)')
const system = signal(systemQuery.matches ? 'dark' : 'light')
systemQuery.addEventListener('change', ({ matches }) => {
  system.value = matches ? 'dark' : 'light'
})

const chosen = signal(recall('localStorage', 'theme'))
const theme = computed(() => (chosen.value === 'dark' || chosen.value === 'light' ? chosen.value : system.value))
theme.subscribe((name) => {
  document.documentElement.dataset.theme = name
})

export function ThemeSwitch() {
  const other = theme.value === 'dark' ? 'light' : 'dark'

  function switchTheme() {
    // Switching back to the system's theme means following the system again.
    chosen.value = other === system.value ? null : other
    remember('localStorage', 'theme', chosen.value)
  }

  return (
    <IconButton icon={other === 'dark' ? 'moon' : 'sun'} label={`Switch to the ${other} theme`} onClick={switchTheme} />
  )
}
