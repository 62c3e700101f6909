package roster

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/frontier/frontier/layouts/input"
)

const (
	storeFolder = "unpacked"
	// madeFile marks a folder of the store as complete, and holds the digest that its content had then.
	madeFile = ".made"
	// partPrefix begins the name of a folder that is not yet complete.
	partPrefix = ".part-"
)

// store keeps the submissions that cannot be used where they lie, each in a folder that is named by what it was made from.
// Several processes may use one store at once.
type store struct {
	folder string
	used   sync.Map // the names of its folders that were asked for
}

// get returns the folder for a name and the digest of a source. If there is none yet, fill makes its content.
func (s *store) get(name, digest string, fill func(folder string) error) (string, error) {
	name = shorten(name) + "-" + digest[:10]
	s.used.Store(name, true)
	folder := filepath.Join(s.folder, name)
	if input.IsFile(filepath.Join(folder, madeFile)) {
		return folder, nil
	}
	err := os.MkdirAll(s.folder, 0o777)
	if err != nil {
		return "", err
	}
	part, err := os.MkdirTemp(s.folder, partPrefix)
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(part) }()
	made := filepath.Join(part, name)
	err = fill(made)
	if err == nil {
		err = input.WriteFile(filepath.Join(made, madeFile), []byte(digestTree(made)), 0o644)
	}
	if err == nil {
		err = input.Move(made, folder)
	}
	if input.IsFile(filepath.Join(folder, madeFile)) { // perhaps by another shard
		return folder, nil
	}
	return "", err
}

// tidy removes the folders that were not asked for, unless something in one was edited.
func (s *store) tidy() (warnings []string) {
	entries, _ := os.ReadDir(s.folder) // there may be no store
	for _, entry := range entries {
		folder := filepath.Join(s.folder, entry.Name())
		_, used := s.used.Load(entry.Name())
		made, err := os.ReadFile(filepath.Join(folder, madeFile))
		switch {
		case strings.HasPrefix(entry.Name(), partPrefix) && isAbandoned(entry):
			_ = os.RemoveAll(folder)
		case used || err != nil:
		case string(made) == digestTree(folder):
			_ = os.RemoveAll(folder)
		default:
			warnings = append(warnings, folder+" is of an earlier download and no longer counts; it is kept, as a file in it was edited")
		}
	}
	return warnings
}

func isAbandoned(entry os.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > time.Hour
}

// digestTree returns a digest of a file, or of the names and contents in a folder.
func digestTree(root string) string {
	sum := sha256.New()
	_ = filepath.WalkDir(root, func(path string, entry os.DirEntry, err error) error {
		switch {
		case err != nil:
			return nil //nolint:nilerr // what cannot be read is left out
		case entry.Name() == madeFile || isLeftoverName(entry.Name()):
			return skip(entry)
		case !input.IsFile(path):
			return nil
		}
		_, _ = fmt.Fprintf(sum, "%q", within(root, path))
		file, err := os.Open(path)
		if err == nil {
			_, _ = io.Copy(sum, file)
			_ = file.Close()
		}
		return nil
	})
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// shorten makes a name fit for a folder or a file on any system.
func shorten(name string) string {
	const longest = 50
	letters := []rune(strings.NewReplacer("/", "_", `\`, "_").Replace(cleanName(name)))
	short := strings.Trim(string(letters[:min(len(letters), longest)]), ". ")
	if short == "" {
		return "_"
	}
	return short
}
