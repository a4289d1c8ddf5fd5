package lint

import "io/fs"

// hasHardLinks cannot tell on Windows, whose FileInfo does not count them.
func hasHardLinks(fs.FileInfo) bool { return false }
