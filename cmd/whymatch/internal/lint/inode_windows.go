package lint

import "io/fs"

// hasHardLinks cannot tell on Windows, whose FileInfo does not count them.
func hasHardLinks(fs.FileInfo) bool { return false }

// restoreOwner has nothing to do on Windows, where a new file gets the rights of its folder.
func restoreOwner(string, fs.FileInfo) {}
