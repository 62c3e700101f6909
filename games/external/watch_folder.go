package external

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/frontier/frontier/layouts/input"
)

// watchFolder returns a folder that has the package frontier_watch, and a course's modules if those are not nil.
// It is kept among the user's caches, so that Python compiles them only once: that takes longer than most programs run.
func watchFolder(course fs.FS) (string, error) {
	sources := map[string]string{}
	err := addSources(sources, watchFiles, "watch")
	if course != nil {
		err = errors.Join(err, addSources(sources, course, "python"))
	}
	if err != nil {
		return "", err
	}
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		digest.Write([]byte(name + sources[name]))
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for caches: %w", err)
	}
	folder := filepath.Join(cache, "frontier", fmt.Sprintf("watch-%x", digest.Sum(nil)[:8]))
	for name, source := range sources {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if input.IsFile(path) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return "", err
		}
		if err := input.ReplaceFile(path, []byte(source)); err != nil {
			return "", err
		}
	}
	return folder, nil
}
