package memory

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// storeFormat is the version of the layout of buckets and records.
const storeFormat = 1

const (
	formatBucket = "ed-agent"
	formatKey    = "format"
)

var errEmptyFile = errors.New("the file is empty")

// openOnce tries for the file's lock, and returns a database whose headers are sound.
func (s *Store) openOnce(writable bool) (*handle, error) {
	h := &handle{}
	options := &bolt.Options{
		ReadOnly: !writable,
		// One attempt: bbolt's own fixed 50 ms retry starves a waiter under load.
		Timeout: time.Nanosecond,
		OpenFile: func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
			h.file, err = openExisting(name, flag, mode)
			return h.file, err
		},
	}
	err := s.guard(func() (err error) {
		if h.db, err = bolt.Open(s.path, privateFile, options); err != nil {
			return s.explainOpen(err)
		}
		h.pageSize = h.db.Info().PageSize
		h.seen, err = s.stamp(h)
		return err
	})
	switch {
	case err == nil:
		return h, nil
	case h.db != nil:
		h.close()
	case h.file != nil:
		abandon(h.file)
	}
	return nil, err
}

// openExisting refuses the missing and empty files that bbolt would initialise.
func openExisting(name string, flag int, mode os.FileMode) (*os.File, error) {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil, errEmptyFile
	}
	return os.OpenFile(name, flag&^os.O_CREATE, mode)
}

func (s *Store) explainOpen(err error) error {
	_, system := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, bolterrors.ErrTimeout), errors.Is(err, fs.ErrNotExist):
		return err
	case system:
		return fmt.Errorf("cannot open the store %s: %w; check the path and its permissions", s.path, err)
	}
	return s.damaged(err.Error())
}

// The layout of the header at the start of each of bbolt's first two pages.
const (
	headerStart    = 16
	headerPages    = 40
	headerChecksum = 56
	headerSize     = 64
)

// stamp returns the state of a locked file. It finds two faults that bbolt lets through:
// a file cut short, and one bad header, for which it would silently go back to the commit before.
func (s *Store) stamp(h *handle) (now stamp, err error) {
	if now.info, err = h.file.Stat(); err != nil {
		return now, s.explainOpen(err)
	}
	for page := range now.headers {
		var header [headerSize]byte
		if _, err := h.file.ReadAt(header[:], int64(page*h.pageSize+headerStart)); err != nil {
			return now, s.explainOpen(err)
		}
		sum := fnv.New64a()
		sum.Write(header[:headerChecksum])
		if now.headers[page] = sum.Sum64(); now.headers[page] != binary.NativeEndian.Uint64(header[headerChecksum:]) {
			return now, s.damaged("a header fails its checksum")
		}
		if binary.NativeEndian.Uint64(header[headerPages:]) > uint64(now.info.Size())/uint64(h.pageSize) {
			return now, s.damaged("the file is cut short")
		}
	}
	return now, nil
}

// guard runs calls into bbolt, which panics or faults on a damaged page, and
// returns either as an error. A caller's own code never runs inside it.
func (s *Store) guard(fn func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = s.damaged("a page is missing or unreadable")
		}
	}()
	return fn()
}

func writeFormat(tx *bolt.Tx) error {
	bucket, err := tx.CreateBucketIfNotExists([]byte(formatBucket))
	if err != nil {
		return err
	}
	return bucket.Put([]byte(formatKey), []byte(strconv.Itoa(storeFormat)))
}

func (tx *Tx) checkFormat() error {
	version := 0
	if bucket := tx.bolt.Bucket([]byte(formatBucket)); bucket != nil {
		version, _ = strconv.Atoi(string(bucket.Get([]byte(formatKey))))
	}
	switch {
	case version < 1:
		return tx.store.damaged("it has no ed-agent format version")
	case version > storeFormat:
		return newerFormat(tx.store.path, version, storeFormat)
	}
	return nil
}

func newerFormat(path string, found, known int) error {
	return fmt.Errorf("%s was %w (format %d; this version reads up to %d): upgrade ed-agent", path, ErrNewerFormat, found, known)
}
