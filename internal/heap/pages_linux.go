package heap

import "golang.org/x/sys/unix"

// preferHugePages is advice, which a kernel may not know or may be set to ignore.
func preferHugePages(block []byte) { _ = unix.Madvise(block, unix.MADV_HUGEPAGE) }
