package games_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/frontier/frontier/games"
)

func TestDigestFollowsWhatAProgramReads(t *testing.T) {
	for _, c := range []struct {
		source, file string
		counts       bool
	}{
		{`open("save/model.pickle", "rb")`, "save/model.pickle", true},
		{`open(os.path.join(here, "save", "model.pickle"), "rb")`, "save/model.pickle", true},
		{`np.load(os.path.join(here, "save", "best", "weights.npy"))`, "save/best/weights.npy", true},
		{`Path(__file__).parent / "save" / "model.pickle"`, "save/model.pickle", true},
		{"sys.path.append(os.path.join(here, 'lib'))\nimport brain", "lib/brain.py", true},
		{`open(os.path.join(here, "save", "log.txt"), "w")`, "save/log.txt", false},
		{`open("log.txt", mode="ab")`, "log.txt", false},
		{`os.path.join(here, "save", "model.pickle")`, "save/other.pickle", false},
	} {
		dir := t.TempDir()
		digestWith := func(name, text string) string {
			path := filepath.Join(dir, name)
			if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
				t.Fatal("cannot write ", path)
			}
			return games.Program{Path: filepath.Join(dir, "agent.py")}.Digest()
		}
		digestWith("agent.py", c.source)
		if counts := digestWith(c.file, "old") != digestWith(c.file, "new"); counts != c.counts {
			t.Errorf("%s: a change of %s counts: %v", c.source, c.file, counts)
		}
	}
}
