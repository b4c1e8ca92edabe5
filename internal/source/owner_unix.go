//go:build unix

package source

import (
	"io/fs"
	"os"
	"syscall"
)

func keepOwner(replacement *os.File, original fs.FileInfo) {
	if owner, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = replacement.Chown(int(owner.Uid), int(owner.Gid)) // only root may give a file away
	}
}
