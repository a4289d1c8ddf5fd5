// The entry point of the pages that the build makes of docs/.

import '../styles/tokens.css'
import '../styles/base.css'
import './manual.css'
import { recall } from '../app/storage.ts'

// As chosen in the playground. Any other value leaves the system's.
document.documentElement.dataset.theme = String(recall('localStorage', 'theme'))
