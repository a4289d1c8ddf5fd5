// Package docs lets the command quote the manual, which is the one list of the problems' codes.
package docs

import "embed"

// Codes are the pages that explain codes, under a heading or in a table whose first column is `code`.
//
//go:embed lint-command.md lints.md cel.md native.md generate.md scenarios.md cluster.md
var Codes embed.FS
