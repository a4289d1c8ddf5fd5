import type { Session } from '../playground/session.ts'
import { Button, Menu, MenuItem } from '../ui/index.ts'
import { earlierDetails, earlierTitle } from './describeEarlier.ts'

/** Leads back to the texts that an example, a link, a file or a paste displaced. */
export function EarlierTexts({ session }: { session: Session }) {
  const earlier = session.earlier.value
  const [last] = earlier
  if (!last) return null
  return (
    <span class="earlier">
      <Button small icon="undo" onClick={() => session.restore(last)}>
        Back to your text
      </Button>
      <Menu label={`${earlier.length} kept`}>
        {(close) => (
          <>
            {earlier.map((snapshot, position) => (
              <MenuItem
                key={position}
                label={earlierTitle(snapshot)}
                help={earlierDetails(snapshot, earlier)}
                onClick={() => {
                  close()
                  session.restore(snapshot)
                }}
              />
            ))}
            <div class="earlier-forget">
              <MenuItem
                label={earlier.length > 1 ? 'Forget them' : 'Forget it'}
                help="The text in the editors stays"
                onClick={() => session.forgetEarlier()}
              />
            </div>
          </>
        )}
      </Menu>
    </span>
  )
}
