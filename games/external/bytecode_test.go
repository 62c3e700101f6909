package external_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

// moveUserCache gives a test an empty cache folder, and returns it.
func moveUserCache(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	return cache
}

func TestOurModulesAreCompiledOnceAndABadCacheDoesNoHarm(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		folder := filepath.Join(moveUserCache(t), "frontier", "__pycache__")
		wins := func(when string) {
			t.Helper()
			if p, _ := play(t, corridor(t, agentFile(t, "pass"))); p.Outcome != games.Win {
				t.Fatalf("%s: %s: %s", when, p.Outcome, p.Note)
			}
		}
		stored := func(module string) (path string, data []byte) {
			t.Helper()
			paths, _ := filepath.Glob(filepath.Join(folder, module+".py.*"))
			if len(paths) != 1 {
				t.Fatalf("%s is stored as %q", module, paths)
			}
			data, err := os.ReadFile(paths[0])
			if err != nil {
				t.Fatal(err)
			}
			return paths[0], data
		}

		wins("with an empty cache")
		host, code := stored("frontier_host")
		stamp := games.FileStamp(host)
		wins("with a full cache")
		if games.FileStamp(host) != stamp {
			t.Error("the host was compiled again")
		}

		_, otherCode := stored("frontier_workers")
		for name, data := range map[string][]byte{"cut short": code[:len(code)/2], "all zeros": make([]byte, len(code)), "of another source": otherCode} {
			if err := os.WriteFile(host, data, 0o600); err != nil {
				t.Fatal(err)
			}
			wins("with code that is " + name)
			if _, now := stored("frontier_host"); string(now) == string(data) {
				t.Errorf("code that is %s was kept", name)
			}
		}

		if runtime.GOOS != "windows" {
			if err := os.Chmod(host, 0o666); err != nil {
				t.Fatal(err)
			}
			wins("with code that others can write")
			if info, err := os.Stat(host); err != nil || info.Mode().Perm() != 0o600 {
				t.Errorf("code that others can write was not replaced by a private file: %v", err)
			}
		}

		if os.Remove(host) != nil || os.Mkdir(host, 0o700) != nil {
			t.Fatal("cannot put a folder in the file's place")
		}
		wins("with a file that cannot be replaced")
		if os.RemoveAll(folder) != nil || os.WriteFile(folder, nil, 0o600) != nil {
			t.Fatal("cannot put a file in the folder's place")
		}
		wins("with no folder for the cache")
	})
}
