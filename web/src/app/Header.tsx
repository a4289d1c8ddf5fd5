import { helpURL, release } from '../assets/index.ts'
import { Button, Icon } from '../ui/index.ts'
import { route, showPlayground } from './route.ts'
import { ThemeSwitch } from './ThemeSwitch.tsx'
import type { DialogName } from './views.ts'

export function Header({ onOpen }: { onOpen: (dialog: DialogName) => void }) {
  const { view } = route.value
  const current = (name: typeof view) => (view === name ? 'page' : undefined)
  const opens = (dialog: DialogName) => ({ 'aria-haspopup': 'dialog' as const, onClick: () => onOpen(dialog) })
  return (
    <header class="header">
      <span class="brand">
        <img src="icon.svg" alt="" width="22" height="22" />
        whymatch
      </span>
      <nav aria-label="Views">
        <Button variant="quiet" aria-current={current('playground')} onClick={showPlayground}>
          Playground
        </Button>
        <Button variant="quiet" {...opens('Examples')}>
          Examples
        </Button>
        <a class="button quiet" href="#/practice" aria-current={current('practice')}>
          Practice
        </a>
        <Button variant="quiet" {...opens('Saved')}>
          Saved
        </Button>
      </nav>
      <div class="header-end">
        <span class="target" title="The release whose behaviour the answers follow.">
          Answers as {release}
        </span>
        <a class="button quiet" href={helpURL('playground.md')} target="_blank" rel="noopener">
          <Icon name="book" /> Help
        </a>
        <ThemeSwitch />
        {view === 'playground' && (
          <Button variant="primary" icon="link" {...opens('Share')}>
            Share
          </Button>
        )}
      </div>
    </header>
  )
}
