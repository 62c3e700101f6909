// Package course runs programs written for COMP30024: a Player in the two-player game, and a
// search package in the puzzle.
package course

import (
	"cmp"
	"embed"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/input"
)

//go:embed python/*.py python/*/*.py starter/*/*.py
var pythonFiles embed.FS

// COMP30024 says how the course's programs are recognised, started and given their flags.
var COMP30024 = &games.Course{
	Name: "COMP30024", Flags: courseFlags,
	Summary: "a package with a class Player, or a search package for the puzzle",
	Starter: pythonFiles, Entry: "team", Files: []string{"search"},
	Defines: regexp.MustCompile(`(?m)^(class\s+Player\b|Player\s*=|from\s.*\bas\s+Player\b)|` + mainCode.String()), Packages: true,
	NamesModules: func() bool { return input.IsFile(filepath.Join("referee", "__main__.py")) }, // `python -m referee UPPER LOWER` works here
}

// BoardTime is what the course allows a search package for one board.
const BoardTime = 30 * time.Second

var (
	playerClass = regexp.MustCompile(`(?m)^(class|from|import)\b.*\bPlayer\b`)
	mainCode    = regexp.MustCompile(`\bargv\b|\bargparse\b`)
	className   = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)
)

// offersPlayer reports whether a Python file or package plainly has a Player.
func offersPlayer(path string) bool {
	if !input.IsFile(path) {
		path = filepath.Join(path, "__init__.py")
	}
	source, _ := input.ReadFile(path, input.MaxSize)
	return playerClass.MatchString(source)
}

// searchPackage returns what `python -m` is to run for a program that plainly solves the
// puzzle, or else "". The path may also be a module of that package, or the folder above it.
func searchPackage(p *games.Program) string {
	folder := filepath.Dir(p.Path)
	switch {
	case p.Path == "" || p.Settings != "" || offersPlayer(p.Path):
		return ""
	case input.IsFile(filepath.Join(p.Path, "__main__.py")):
		return p.Path
	case input.IsFile(p.Path) && input.IsFile(filepath.Join(folder, "__main__.py")) && (filepath.Base(folder) == "search" || filepath.Base(p.Path) == "__main__.py"):
		return folder
	case input.IsFile(p.Path):
		if source, _ := input.ReadFile(p.Path, input.MaxSize); filepath.Base(p.Path) == "search.py" || mainCode.MatchString(source) {
			return p.Path
		}
	case input.IsFile(filepath.Join(p.Path, "search", "__main__.py")):
		return filepath.Join(p.Path, "search")
	case input.IsFile(filepath.Join(p.Path, "search.py")) && !input.IsFile(filepath.Join(p.Path, "__init__.py")):
		return filepath.Join(p.Path, "search.py")
	}
	return ""
}

// SeatPrograms gives a setup the layout and the time limit that its programs are written
// for, and refuses one that was written for the other part.
func SeatPrograms(info games.Info, s *games.Setup) error {
	for _, spec := range s.Agents {
		agent, _, _ := info.Agent(spec) // Complete refuses a bad one
		p := agent.Program
		if p == nil {
			continue
		}
		solves := searchPackage(p) != ""
		if s.Layout == "" {
			s.Layout = rules.EmptyLayout
			if solves && len(s.Agents) == 1 {
				s.Layout = rules.ExamplePuzzle
			}
		}
		switch puzzle := !rules.IsDuelLayout(s.Layout); {
		case p.Settings != "" && !className.MatchString(p.Settings):
			return input.Errorf("%s: only the name of a class may follow the colon, as in team:OtherPlayer", spec)
		case puzzle && p.Path != "" && (p.Settings != "" || offersPlayer(p.Path)):
			return input.Errorf("a layout means the puzzle, and %s has a Player for the two-player game; leave the layout out, or name a search package", spec)
		case puzzle && p.Path != "" && !solves && !input.IsFile(p.Path):
			return input.At(spec, 0, "a layout means the puzzle, and this folder has no __main__.py, search/__main__.py or search.py to solve it")
		case puzzle:
			s.TimeLimit = cmp.Or(s.TimeLimit, BoardTime)
		case solves:
			return input.Errorf("%s solves the puzzle, and cannot play the two-player game; name it alone, with a layout such as %s", spec, rules.ExamplePuzzle)
		case p.Path != "" && !strings.EqualFold(s.Layout, rules.EmptyLayout):
			return input.Errorf("a Player is told only the actions, so %s must start on the layout %s", spec, rules.EmptyLayout)
		}
	}
	return nil
}
