package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/layouts"
)

// shadow puts an empty file in the way of every built-in agent and layout, in a folder in which the courses take bare names.
func shadow(t *testing.T, info games.Info) {
	t.Helper()
	files := map[string]string{"run.py": "# '--nographics'\n", "pacman_module/pacman.py": "", "referee/__main__.py": ""}
	for _, agent := range info.Agents {
		files[agent.Name+".py"] = ""
	}
	for _, layout := range info.Layouts {
		files[layout.Name+layouts.Extension(info.Name)] = ""
	}
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAPrintedCommandMeansTheSameAmongNamesakes(t *testing.T) {
	for _, game := range catalog.All() {
		info := game.Info()
		t.Run(info.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			shadow(t, info)
			fixture, err := games.Prepare(game, games.Setup{Lens: info.Lenses[0].Lens, Seed: 1, MaxSteps: 1})
			if err != nil {
				t.Fatal(err)
			}
			args := append([]string{"run", "--json"}, fixture.Args()...)
			var stdout, stderr bytes.Buffer
			var result games.Result
			if status := execute(t.Context(), args, &stdout, &stderr); status != exitDone || json.Unmarshal(stdout.Bytes(), &result) != nil {
				t.Fatalf("%v: status %d\n%s", args, status, &stderr)
			}
			if result.Layout != fixture.Layout.Name || result.LayoutSource != layouts.BuiltIn {
				t.Errorf("%v plays on %s (%s)", args, result.Layout, result.LayoutSource)
			}
			for seat, p := range result.Players {
				if p.Agent != fixture.Setup.Agents[seat] {
					t.Errorf("%v seats %s", args, p.Agent)
				}
			}
		})
	}
}

func TestAQuizIsTheSameInACoursesFolder(t *testing.T) {
	game, err := catalog.All().Find("pacman")
	if err != nil {
		t.Fatal(err)
	}
	quizzes := func() string {
		var stdout, stderr bytes.Buffer
		for _, l := range game.Info().Lenses {
			if status := execute(t.Context(), []string{"quiz", "pacman", "--print", "--lens", string(l.Lens)}, &stdout, &stderr); status != exitDone {
				t.Fatalf("%s: status %d\n%s", l.Lens, status, &stderr)
			}
		}
		return stdout.String()
	}
	want := quizzes()
	t.Chdir(t.TempDir())
	shadow(t, game.Info())
	if err := os.Mkdir(filepath.Join("pacman_module", "layouts"), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename("observer.lay", filepath.Join("pacman_module", "layouts", "observer.lay")); err != nil {
		t.Fatal(err)
	}
	if got := quizzes(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
