//go:build !windows

package lint

import (
	"io/fs"
	"syscall"
)

func hasHardLinks(info fs.FileInfo) bool {
	stat, isKnown := info.Sys().(*syscall.Stat_t)
	return isKnown && stat.Nlink > 1
}
