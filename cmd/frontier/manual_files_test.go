package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// The files that stand in for a reader's own: by extension, and for agents by game.
var (
	sampleFiles = map[string]string{
		".lay": "layouts/pacman/small.lay", ".txt": "layouts/textbook/detour.txt",
		".yaml": "layouts/soccer/wall-pass.yaml", ".toml": "experiments/presets/10-pacman-search.toml",
	}
	sampleAgents = map[string]string{
		"":       "games/snake/internal/course/starter/ml_play.py", // a program on its own
		"pacman": "games/pacman/testdata/agents/bfs.py", "ropasci": "games/ropasci/internal/course/starter/team/player.py",
		"snake": "games/snake/internal/course/starter/ml_play.py", "arena": "games/arena/internal/course/starter/ai_mine.py", "soccer": "games/soccer/internal/course/starter/team1/team1.py",
	}
)

// provideFiles makes the files that a command names and a reader would have.
func provideFiles(t *testing.T, words []string) {
	agent := sampleAgents[regexp.MustCompile(`pacman|ropasci|snake|arena|soccer`).FindString(strings.Join(words, " "))]
	for i, word := range words[1:] {
		name, function, _ := strings.Cut(strings.TrimSuffix(word, "/"), ":")
		switch before, extension := words[i], filepath.Ext(name); {
		case slices.Contains([]string{"--lens", "--out", "--record"}, before):
		case name == "exec":
			needPython3(t)
		case name == "search":
			provide(t, "search/__main__.py", "games/ropasci/internal/course/starter/search/__main__.py")
		case name == "team":
			provide(t, "team/__init__.py", "games/ropasci/internal/course/starter/team/__init__.py")
			provide(t, "team/player.py", agent)
		case name == "team1" || name == "team2":
			provide(t, name+"/"+name+".py", agent)
		case name == "submissions" || name == "src":
			_ = os.RemoveAll(name) // they may be for another game
			provide(t, name+"/ai_a.py", agent)
			provide(t, name+"/ai_b.py", agent)
		case before == "--heuristic" && extension == ".py":
			needPython3(t)
			if _, err := os.Stat(name); err != nil {
				batchFile(t, name, "def "+function+"(state):\n    return state.getNumFood()\n")
			}
		case before == "--bsagentfile":
			_ = os.Remove(name)
			provide(t, name, "games/pacman/testdata/agents/bayes.py")
		case name == "bayesfilter.py":
			needPython3(t)
			filters, err := txtar.ParseFile(filepath.Join(repository, "games/pacman/testdata/check/filter.txtar"))
			if err != nil {
				t.Fatal(err)
			}
			batchFile(t, name, string(filters.Files[0].Data))
		case extension == ".py":
			provide(t, name, agent)
		case extension == ".json": // which the starter's one move wins
			batchFile(t, name, `{"upper": [["r",0,0]], "lower": [["s",0,1]], "block": []}`)
		case sampleFiles[extension] != "":
			provide(t, name, sampleFiles[extension])
		}
	}
}

// provide copies a file of the repository, unless the reader has made one of that name.
func provide(t *testing.T, name, from string) {
	if filepath.Ext(name) == ".py" {
		needPython3(t)
	}
	if _, err := os.Stat(name); err == nil {
		return
	}
	text, err := os.ReadFile(filepath.Join(repository, from))
	if err == nil {
		err = os.MkdirAll(filepath.Dir(name), 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	batchFile(t, name, string(text))
}
