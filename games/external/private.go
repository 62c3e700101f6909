package external

import (
	"os"
	"path/filepath"

	"github.com/frontier/frontier/games"
)

// keepPrivate makes a Python program in a throwaway copy start there, with its home and its temporary files beside it.
func (l *launchConfig) keepPrivate(p games.Program) error {
	private := p.PrivateFolder()
	if private == "" {
		return nil
	}
	python, err := filepath.Abs(l.command[0])
	if err != nil {
		return err
	}
	l.command[0] = python
	l.dir = filepath.Dir(p.Path)
	home := filepath.Join(private, "home")
	for _, name := range []string{"FRONTIER_HOME", "TMPDIR", "TEMP", "TMP"} {
		l.env = append(l.env, name+"="+home)
	}
	return os.MkdirAll(home, 0o700)
}
