package roster

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// The most that one submission may hold, once it is unpacked.
const (
	mostBytes = 256 << 20
	mostFiles = 10_000
)

var errTooLarge = fmt.Errorf("it holds more than %d MiB or %d files", mostBytes>>20, mostFiles)

// Files are one submission's files on disk.
type Files struct {
	Base   string   `json:"base"`           // an absolute path
	Only   []string `json:"only,omitempty"` // the entries of Base that belong to it; all, if nil
	Digest string   `json:"digest"`         // of their names and contents
}

// FolderFiles returns the files of a folder, but for the entries that hold one of some paths.
func FolderFiles(folder string, except ...string) (Files, error) {
	f := Files{Base: absolute(folder), Only: []string{}}
	for _, entry := range listFolder(f.Base) {
		if !slices.ContainsFunc(except, func(path string) bool { return holds(entry, absolute(path)) }) {
			f.Only = append(f.Only, filepath.Base(entry))
		}
	}
	_, err := f.scan(mostBytes)
	if err != nil {
		return f, input.At(folder, 0, "this folder cannot be copied, as %v", err)
	}
	return f, nil
}

// walk visits each file and folder by its path from Base, with slashes. It fails for a link, and beyond a size.
func (f Files) walk(limit int64, visit func(name string, entry fs.DirEntry) error) error {
	roots := f.Only
	if roots == nil {
		roots = []string{"."}
	}
	var used budget
	for _, root := range roots {
		// The separator makes it follow a root that is a link, as the teacher has made that one.
		top := filepath.Join(f.Base, root)
		if input.IsFolder(top) {
			top += string(filepath.Separator)
		}
		err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			name := within(f.Base, path)
			switch {
			case err != nil:
				return fmt.Errorf("%s cannot be read", name)
			case path != top && isLeftover(path):
				return skip(entry)
			case path != top && entry.Type()&fs.ModeSymlink != 0:
				return fmt.Errorf("%s is a link", name)
			case entry.IsDir():
				return visit(name, entry)
			}
			info, err := os.Stat(path)
			if err != nil || !info.Mode().IsRegular() {
				return fmt.Errorf("%s is no ordinary file", name)
			}
			if !used.take(info.Size(), limit) {
				return errTooLarge
			}
			return visit(name, entry)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

// budget counts the files of one submission.
type budget struct{ bytes, files int64 }

func (b *budget) take(size, limit int64) (fits bool) {
	b.bytes += size
	b.files++
	return b.bytes <= limit && b.files <= mostFiles
}

// scan fills in the Digest, and returns the files' names.
func (f *Files) scan(limit int64) (names []string, err error) {
	sum := sha256.New()
	buffer := make([]byte, 32<<10)
	err = f.walk(limit, func(name string, entry fs.DirEntry) error {
		if entry.IsDir() {
			_, _ = fmt.Fprintf(sum, "%q/", name) // a hash takes anything
			return nil
		}
		file, err := os.Open(filepath.Join(f.Base, name))
		if err != nil {
			return fmt.Errorf("%s cannot be read", name)
		}
		size, err := io.CopyBuffer(sum, struct{ io.Reader }{file}, buffer) // a bare file would make a buffer of its own
		_, _ = fmt.Fprintf(sum, "%q%d", name, size)
		names = append(names, name)
		return errors.Join(err, file.Close())
	})
	f.Digest = fmt.Sprintf("%x", sum.Sum(nil)[:12])
	return names, err
}

// Changed reports whether the files are there, and are no longer those of the Digest.
func (f Files) Changed() bool {
	now := f
	_, _ = now.scan(mostBytes) // what cannot be read changes the digest too
	return input.IsFolder(f.Base) && now.Digest != f.Digest
}

// CopyTo copies the files into a folder. Rename, which may be nil, changes their names.
func (f Files) CopyTo(folder string, rename func(string) string) error {
	err := os.MkdirAll(folder, 0o777)
	if err != nil {
		return err
	}
	return f.walk(mostBytes, func(name string, entry fs.DirEntry) error {
		to := name
		if rename != nil {
			to = rename(name)
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(folder, to), 0o777)
		}
		return CopyFile(filepath.Join(f.Base, name), filepath.Join(folder, to))
	})
}

// CopyFile copies a file. The copy can be written, and can be run if the original can.
func CopyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := input.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644|info.Mode()&0o111)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// Copy is a private, throwaway copy of some files.
type Copy struct {
	// Private holds the copy, and all else that its program is given to write in.
	Private string
	// Base is the copy of the files' Base, under the same name.
	Base string

	original string
}

// NewCopy copies the files. The caller removes the copy.
func (f Files) NewCopy() (*Copy, error) {
	private, err := games.NewPrivateFolder()
	if err != nil {
		return nil, err
	}
	c := &Copy{Private: private, Base: filepath.Join(private, "work", filepath.Base(f.Base)), original: f.Base}
	err = f.CopyTo(c.Base, nil)
	if err != nil {
		c.Remove()
		return nil, fmt.Errorf("cannot copy %s: %w", f.Base, err)
	}
	return c, nil
}

// Of returns the copy of one of the original's files.
func (c *Copy) Of(path string) string { return filepath.Join(c.Base, within(c.original, path)) }

// Hide rewrites a message so that it names the files by their paths within the submission, and is the same for every copy.
func (c *Copy) Hide(message string) string {
	const separator = string(filepath.Separator)
	return strings.NewReplacer(c.Base+separator, "", c.Base, ".", filepath.Dir(c.Base)+separator, "", c.Private, "~").Replace(message)
}

// Remove removes the copy, with all that was written beside it.
func (c *Copy) Remove() {
	if input.Remove(c.Private) == nil {
		return
	}
	_ = filepath.WalkDir(c.Private, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) //nolint:gosec // the program has made a folder read-only
		}
		return nil
	})
	_ = os.RemoveAll(c.Private) // at worst it stays among the temporary files
}

// leftovers are what editors, archivers, Git and Python leave in a folder.
var leftovers = []string{"__pycache__", "__MACOSX", "venv", ".venv", "site-packages", "node_modules", ".git", ".idea", ".vscode", ".mypy_cache", ".DS_Store", "Thumbs.db", "desktop.ini"}

func isLeftoverName(name string) bool {
	return slices.Contains(leftovers, name) || strings.HasPrefix(name, "._")
}

// isLeftover reports whether a path is no part of a submission, as a virtual environment of any name is not.
func isLeftover(path string) bool {
	name := filepath.Base(path)
	return isLeftoverName(name) || filepath.Ext(strings.TrimPrefix(name, ".")) == "" && input.IsFile(filepath.Join(path, "pyvenv.cfg"))
}

// listFolder returns the paths in a folder, without hidden ones and leftovers.
func listFolder(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read holds nothing
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !strings.HasPrefix(entry.Name(), ".") && !isLeftover(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
