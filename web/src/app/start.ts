// The page's script. It is small, so that the engine starts in its thread while the rest arrives and draws.
import { siteURL } from '../assets/index.ts'
import { connect } from '../playground/connection.ts'

const patienceMs = 100

const connection = connect(siteURL.href)
connection.engine().catch(() => {}) // the first evaluation tries again, and says what went wrong

// A worker cannot begin while this thread is busy.
void new Promise((begun) => {
  connection.progress.subscribe((progress) => progress && begun(progress))
  setTimeout(begun, patienceMs)
})
  .then(() => import('./main.tsx'))
  .then(({ showPage }) => showPage(connection))
