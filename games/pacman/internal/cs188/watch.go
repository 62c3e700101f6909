package cs188

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

// FindEngine returns what is needed to watch a script in one of the course's folders, or the zero Engine for any other command.
func FindEngine(c external.PythonCommand) (external.Engine, error) {
	script, arguments := c.Script()
	folder := Recognise(filepath.Dir(script))
	if script == "" || folder == nil {
		return external.Engine{}, nil
	}
	if folder.Flaw == Python2 {
		return external.Engine{}, folder.Err()
	}
	name := Fold(filepath.Base(script))
	if name == "submissionautograder.py" || slices.Contains(arguments, "--generate-solutions") {
		return external.Engine{}, input.Errorf("that command writes in your folder, which Frontier never does; run it without Frontier")
	}
	var paths []string
	for _, file := range folder.Engine {
		if Fold(file) != name || isAmong(file, []string{"pacman.py", "busters.py", "autograder.py"}) { // a script such as eightpuzzle.py is watched
			paths = append(paths, filepath.Join(folder.Path, file))
		}
	}
	engine := external.Engine{
		Files: PythonFiles, Entry: "frontier_cs188.watch", Settings: strings.Join(paths, "\n"), Arguments: folder.withoutWindow(name, arguments),
		Observer: func(w *lens.Watch, s observe.Subject) *observe.Observer {
			return observe.WithModel(w, s, state{}, model(folder.testIn(name, arguments)))
		},
	}
	if err := folder.Err(); err != nil {
		engine.Warning = err.Error()
	}
	return engine, nil
}

// withoutWindow returns the arguments that keep a script from opening one. The stepper draws the game itself.
func (f *Folder) withoutWindow(script string, arguments []string) []string {
	has := func(flags ...string) bool {
		return slices.ContainsFunc(arguments, func(argument string) bool {
			return isAmong(strings.ReplaceAll(argument, "-", ""), flags) && argument[0] == '-'
		})
	}
	switch {
	case script == "pacman.py" && !has("q", "t", "quietTextGraphics", "textGraphics"):
		return []string{"-q"}
	case script == "autograder.py" && !has("noGraphics"):
		return []string{f.noGraphicsFlag()}
	}
	return nil
}

var noGraphics = regexp.MustCompile(`(?i)--no[-_]?graphics`)

// noGraphicsFlag returns the edition's spelling of the autograder's flag, which has no short form.
func (f *Folder) noGraphicsFlag() string {
	return cmp.Or(noGraphics.FindString(f.source(f.File("autograder.py"))), "--no-graphics")
}
