package external

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// WriteStarter writes a game's starter agent into a folder, and returns the agent's
// path. It writes nothing if any of the files is there already.
func WriteStarter(game games.Info, folder string) (string, error) {
	if game.Courses == nil {
		return "", input.Errorf("%s takes only its built-in agents, so there is no starter for it", game.Name)
	}
	course := game.Courses[0]
	files, _ := fs.Sub(course.Starter, "starter") // it fails only for a name that is no valid path
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if _, statErr := os.Lstat(path); err == nil && statErr == nil && !entry.IsDir() {
			return input.At(path, 0, "this file is there already, and is left as it is; name another folder, as in `frontier new %s mine`", game.Name)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(folder, files); err != nil {
		return "", fmt.Errorf("cannot write the starter: %w", err)
	}
	return filepath.Join(folder, filepath.FromSlash(course.Entry)), nil
}
