package tui

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/cs188test"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

// homeIn opens the home screen in a copy of a project of the mock of CS188, or in an empty folder. The files are then written, or removed if empty.
func homeIn(t *testing.T, project string, files map[string]string) *uitest.Driver {
	dir := t.TempDir()
	if project != "" {
		cs188test.Copy(t, dir, project)
	}
	t.Chdir(dir)
	for name, text := range files {
		err := os.MkdirAll(filepath.Dir(name), 0o750)
		if text == "" {
			err = os.Remove(name)
		} else if err == nil {
			err = os.WriteFile(name, []byte(text), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return uitest.Start(t, uitest.Plain(), Home(catalog.All()).screen)
}

func TestHomeSaysWhatTheFolderHolds(t *testing.T) {
	const (
		stubs    = "def depthFirstSearch(p):\n    util.raiseNotDefined()\ndef breadthFirstSearch(p):\n    return []\n"
		template = "class PacmanAgent:\n    def get_action(self, state):\n        return Directions.STOP\n"
		written  = "class PacmanAgent:\n    def get_action(self, state):\n        return state.generatePacmanSuccessors()[0][1]\n"
	)
	for name, c := range map[string]struct {
		project    string
		files      map[string]string
		want, lack []string
	}{
		"elsewhere": {"", map[string]string{"bfs.py": written}, []string{"▸ Step through a search"}, []string{"This folder"}},
		"search": {
			"search", map[string]string{"search.py": stubs},
			[]string{"CS188's search project. To write: dfs.", "▸ Step your bfs", "Check your project", "Plot your searches"}, []string{"Step your dfs"},
		},
		"multiagent": {"multiagent", nil, []string{"▸ Step your minimax", "Step your expectimax", "Plot your agents"}, nil},
		"tracking":   {"tracking", nil, []string{"▸ Step your exact inference", "Step your particle filter"}, []string{"Plot your"}},
		"incomplete": {"search", map[string]string{"grading.py": ""}, []string{"but it is incomplete", "grading.py", "Step your bfs"}, []string{"Check your project"}},
		"python 2":   {"search", map[string]string{"util.py": "print 'old'\n"}, []string{"but it is in Python 2"}, []string{"Step your"}},
		"unknown":    {"search", map[string]string{"search.py": "x = 1\n"}, []string{"but its edition is unknown"}, []string{"Step your"}},
		"liège": {
			"", map[string]string{"pacman_module/pacman.py": "scoreChange", "bfs.py": written, "astar.py": template, "pacmanagent.py": template, "humanagent.py": written},
			[]string{"INFO8006. To write: astar.py.", "▸ Step your bfs.py", "Check your bfs.py", "Plot your searches"}, []string{"your humanagent", "your pacmanagent"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			screen := homeIn(t, c.project, c.files).See(c.want...)
			for _, text := range c.lack {
				if strings.Contains(screen, text) {
					t.Errorf("it shows %q:\n%s", text, screen)
				}
			}
		})
	}
}

func TestHomeOpensTheStudentsWork(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	const maze = "%%%%%\n%  P%\n%. %%\n%%%%%\n"
	d := homeIn(t, "search", map[string]string{"layouts/mediumMaze.lay": maze, "layouts/bigMaze.lay": maze})
	d.See("▸ Step your dfs")
	d.Press("enter")
	d.See("fn=dfs", "step 0 /")
	d.Press("esc", "down", "down", "down", "down", "down")
	d.See("▸ Plot your searches")
	d.Press("enter")
	d.See("Report written")
	d.Press("enter")
	d.See("-l tinyMaze", "step 0 /")
}
