package games

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

const (
	execPrefix = "exec:"
	// patience is the time limit of a program's decision where the rules set none.
	patience = 2 * time.Minute
)

// Hosting says how a game takes agents that are programs of their own.
type Hosting struct {
	Summary string `json:"summary"` // what the Python file must define
	// TimeLimit is the rules' limit on one decision, or 0 if they set none.
	TimeLimit time.Duration `json:"-"`
	// Lens, if the game can show a program's thinking, says which lens suits it. It is given the
	// path and the text of the program's file, and then of a few files beside it that it plainly imports.
	Lens func(sources iter.Seq2[string, string]) lens.Kind `json:"-"`
	// InFolder, if the course loads agents from a folder by their names, returns those that it would.
	InFolder func(folder string) []string `json:"-"`
	// Defines matches the source of an agent, which tells it from the other files of a submission.
	Defines *regexp.Regexp `json:"-"`
	// NamesModules, if set, reports whether the course's own command takes a module's bare name in the working directory.
	NamesModules func() bool `json:"-"`
	// Packages says that a Python package may be an agent, and not only a file.
	Packages bool `json:"-"`
	// Starter holds the files that `frontier new` writes, and Entry is the agent among them.
	Starter fs.FS  `json:"-"`
	Entry   string `json:"-"`
}

// Program is an agent that runs in another process: a Python file or package, or a command.
type Program struct {
	Path     string   // absolute; empty for a command
	Settings string   // what followed the path and a colon, for the game to read
	Command  []string // empty for Python
}

// Guest is a Program at a seat of one match.
type Guest struct {
	Program
	Game    string
	Agents  []string  // of all seats, as in Setup
	Layout  string    // its name
	Options Values    // the game's
	Seed    int64     // the match's
	Lens    lens.Kind // through which a watched turn is seen

	TimeLimit time.Duration // for one decision; never 0
	ChargeCPU bool          // as in Conduct
	Print     func(text string)
	// Learnt is for what the program's host finds out about it. The matches of a batch
	// share it. It is nil in a match that is charged by the clock, before which the program may have been edited.
	Learnt *sync.Map
	// Used, if not nil, is told of the files that the program uses; see [Fixture.Traced].
	Used func(FileUse)
}

// findProgram returns the program that spec names, or nil if it is not the way to name one.
func findProgram(spec string) (*Program, error) {
	if line, isCommand := strings.CutPrefix(spec, execPrefix); isCommand {
		words, err := splitCommand(line)
		return &Program{Command: words}, err
	}
	path, settings := spec, ""
	if _, err := os.Stat(path); err != nil {
		volume := len(filepath.VolumeName(spec))
		path, settings, _ = strings.Cut(spec[volume:], ":")
		path = spec[:volume] + path
	}
	module := filepath.FromSlash(strings.ReplaceAll(path, ".", "/")) // team.player is team/player.py
	for i, candidate := range []string{path, path + ".py", module, module + ".py"} {
		info, err := os.Stat(candidate)
		if err != nil || path == "" || i > 1 && strings.ContainsAny(path, `/\`) {
			continue
		}
		if !info.IsDir() && !strings.EqualFold(filepath.Ext(candidate), ".py") {
			return nil, input.At(candidate, 0, "this is no Python file; to run another kind of program, write %sCOMMAND", execPrefix)
		}
		absolute, err := filepath.Abs(candidate)
		return &Program{Path: absolute, Settings: settings}, err
	}
	if !strings.ContainsAny(path, `/\`) && !strings.HasSuffix(strings.ToLower(path), ".py") {
		return nil, nil
	}
	return nil, missing(path)
}

func missing(path string) error {
	entries, _ := os.ReadDir(filepath.Dir(path)) // a missing folder offers no names
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if near := input.Nearest(filepath.Base(path), names); near != "" {
		return input.At(path, 0, "there is no such file; did you mean %s?", filepath.Join(filepath.Dir(path), near))
	}
	return input.At(path, 0, "there is no such file")
}

// splitCommand cuts a command line into words. Quotes keep blanks; no shell is involved.
func splitCommand(line string) (words []string, err error) {
	var quote rune
	inWord := false
	for _, r := range line {
		if quote == 0 && unicode.IsSpace(r) {
			inWord = false
			continue
		}
		if !inWord {
			words, inWord = append(words, ""), true
		}
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		default:
			words[len(words)-1] += string(r)
		}
	}
	switch {
	case quote != 0:
		return nil, input.Errorf("%s%s lacks a closing %c", execPrefix, line, quote)
	case len(words) == 0:
		return nil, input.Errorf("%s needs a command, as in %[1]s./myagent", execPrefix)
	}
	return words, nil
}

// program describes the program that spec names, and reports whether it is the way to name one.
func (i Info) program(spec string) (agent AgentInfo, named bool, err error) {
	p, err := findProgram(spec)
	switch {
	case p == nil && err == nil:
		return agent, false, nil
	case i.Programs == nil:
		return agent, true, input.Errorf("%s takes only its built-in agents, not %s; see `frontier list %[1]s`", i.Name, spec)
	case err != nil:
		return agent, true, err
	}
	agent = AgentInfo{Name: spec, Summary: "A program of your own", Program: p}
	if i.Programs.Lens != nil {
		agent.Lens = i.Programs.Lens(p.sources)
	}
	return agent, true, nil
}

// guest returns the terms on which a program plays a match.
func (f *Fixture) guest(seated *Guest, c Conduct, printed func(string)) *Guest {
	g := &Guest{
		Program: seated.Program, Game: f.Info.Name, Agents: f.Setup.Agents, Layout: f.Layout.Name, Options: f.options, Seed: f.Setup.Seed, Lens: f.Setup.Lens,
		TimeLimit: patience, ChargeCPU: c.ChargeCPU, Print: printed, Used: seated.Used,
	}
	if c.ChargeCPU {
		g.Learnt = seated.Learnt
	}
	for _, limit := range []time.Duration{f.Info.Programs.TimeLimit, f.Setup.TimeLimit} {
		if limit > 0 {
			g.TimeLimit = limit
		}
	}
	return g
}
