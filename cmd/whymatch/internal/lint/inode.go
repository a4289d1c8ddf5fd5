//go:build !windows

package lint

import (
	"io/fs"
	"os"
	"syscall"
)

func hasHardLinks(info fs.FileInfo) bool {
	stat, isKnown := info.Sys().(*syscall.Stat_t)
	return isKnown && stat.Nlink > 1
}

// restoreOwner is for root in a container, whose new file would lock its author out. Others may give no file away.
func restoreOwner(path string, info fs.FileInfo) {
	if stat, isKnown := info.Sys().(*syscall.Stat_t); isKnown {
		_ = os.Chown(path, int(stat.Uid), int(stat.Gid))
	}
}
