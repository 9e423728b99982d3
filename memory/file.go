package memory

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// FileName is the memory file's usual name inside the home directory.
const FileName = "Ed_agents_Claude.md"

// A File is the Markdown memory file, the source of truth for what is
// remembered. A write changes only the lines it must, and is locked, atomic and
// synced. A File is safe for concurrent use.
type File struct{ path string }

// NewFile returns the memory file at path. It does no I/O.
func NewFile(path string) *File { return &File{path: path} }

// Path returns the file's name.
func (f *File) Path() string { return f.path }

// Read returns what the file holds now. A missing file is empty and is not created.
func (f *File) Read() (Contents, error) {
	data, err := f.load(f.path)
	if err != nil || len(data) == 0 {
		return Contents{}, err
	}
	_, contents, err := f.parse(data)
	return contents, err
}

func (f *File) load(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("the memory file %s is not a regular file: name a Markdown file", f.path)
	}
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the memory file: %w; check the path and its permissions", err)
	}
	return data, nil
}

func (f *File) parse(data []byte) (*page, Contents, error) {
	if len(data) == 0 {
		data = []byte(template)
	}
	p, err := readPage(data)
	if err != nil {
		return nil, Contents{}, fmt.Errorf("the memory file %s is %w (%w) and was left as it is: save it as UTF-8 text, or move it aside", f.path, ErrDamaged, err)
	}
	o := p.outline()
	if o.format > fileFormat {
		return nil, Contents{}, newerFormat(f.path, o.format, fileFormat)
	}
	return p, o.contents(filepath.Base(f.path)), nil
}

var errEditedMeanwhile = errors.New("another program keeps changing it")

// edit applies change to the file as it is under the lock. An editor takes no
// lock, so if one saves meanwhile the change is applied again to what it saved.
func (f *File) edit(ctx context.Context, change func(*page, Contents) error) error {
	target, err := followLinks(f.path)
	if err != nil {
		return cannotWrite(f.path, err)
	}
	unlock, err := lockBeside(ctx, target, lockPatience)
	if err != nil {
		return cannotWrite(f.path, err)
	}
	defer unlock()
	const attempts = 5
	for range attempts {
		if err = f.editOnce(target, change); !errors.Is(err, errEditedMeanwhile) {
			break
		}
	}
	return err
}

func (f *File) editOnce(target string, change func(*page, Contents) error) error {
	before, err := f.load(target)
	if err != nil {
		return err
	}
	p, contents, err := f.parse(before)
	if err != nil {
		return err
	}
	if err := change(p, contents); err != nil {
		return err
	}
	after := p.bytes()
	if bytes.Equal(before, after) {
		return nil
	}
	err = replace(target, func(temp string) error {
		if err := writeLike(temp, target, after); err != nil {
			return err
		}
		now, err := f.load(target)
		if err == nil && !bytes.Equal(now, before) {
			return errEditedMeanwhile
		}
		return err
	})
	if err != nil {
		return cannotWrite(f.path, err)
	}
	return nil
}

// writeLike writes and syncs a new file with the mode of model. A read-only
// model is refused, since a rename would get round its owner's wish.
func writeLike(name, model string, data []byte) error {
	mode := fs.FileMode(privateFile)
	if info, err := os.Stat(model); err == nil {
		mode = info.Mode().Perm()
	}
	if mode&0o222 == 0 {
		return errors.New("it is read-only")
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile)
	if err != nil {
		return err
	}
	// Some file systems have no modes to keep.
	_ = file.Chmod(mode)
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// followLinks returns the file that path leads to, even if it does not exist yet.
func followLinks(path string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		if info, _ := os.Lstat(path); info == nil || info.Mode()&fs.ModeSymlink == 0 {
			return path, nil
		}
		next, err := os.Readlink(path)
		if err != nil {
			return "", err
		}
		if !filepath.IsAbs(next) {
			next = filepath.Join(filepath.Dir(path), next)
		}
		path = next
	}
	return "", errors.New("its symbolic links form a loop")
}
