package games

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	// ExecPrefix begins the name of an agent that is a command.
	ExecPrefix = "exec:"
	// defaultTimeLimit is the time limit of a program's decision where the rules set none.
	defaultTimeLimit = 2 * time.Minute
)

// Program is an agent that runs in another process: a Python file or package, or a command.
type Program struct {
	Path     string   // absolute; empty for a command
	Settings string   // what followed the path and a colon, for the game to read
	Command  []string // empty for Python
}

// Process is a Program at a seat of one match.
type Process struct {
	Program
	Course  *Course // that hosts it
	Game    string
	Agents  []string  // of all seats, as in Setup
	Layout  string    // its name
	Options Values    // the game's
	Seed    int64     // the match's
	Watched bool      // as in Conduct
	Counted bool      // as in Conduct
	Lens    lens.Kind // through which a watched turn is seen

	TimeLimit time.Duration // for one decision; never 0
	ChargeCPU bool          // as in Conduct
	Print     func(text string)
	// Cache holds what package external finds out about the program, such as that it hangs while loading.
	// The matches of a batch share it. It is nil in a match that is timed by the wall clock, since
	// the program may have been edited since the last one.
	Cache *sync.Map
	// Used, if not nil, is told of the files that the program uses; see [Fixture.Traced].
	Used func(FileUse)
}

// findProgram returns the program that spec names, or nil if spec does not have the form of a program's name.
func findProgram(spec string) (*Program, error) {
	if line, isCommand := strings.CutPrefix(spec, ExecPrefix); isCommand {
		words, err := SplitCommand(line)
		return &Program{Command: words}, err
	}
	path, settings := spec, ""
	if !input.Exists(path) {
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
			return nil, input.At(candidate, 0, "this is no Python file; to run another kind of program, write %sCOMMAND", ExecPrefix)
		}
		absolute, err := filepath.Abs(candidate)
		return &Program{Path: absolute, Settings: settings}, err
	}
	if !strings.ContainsAny(path, `/\`) && !strings.HasSuffix(strings.ToLower(path), ".py") {
		return nil, nil
	}
	return nil, missingFileError(path)
}

func missingFileError(path string) error {
	entries, _ := os.ReadDir(filepath.Dir(path)) // a missing folder offers no names
	if near := input.Nearest(filepath.Base(path), xslices.Map(entries, os.DirEntry.Name)); near != "" {
		return input.At(path, 0, "there is no such file; did you mean %s?", filepath.Join(filepath.Dir(path), near))
	}
	return input.At(path, 0, "there is no such file")
}

// SplitCommand cuts a command line into words. Quotes keep blanks; no shell is involved.
func SplitCommand(line string) (words []string, err error) {
	var quote rune
	inWord := false
	for _, r := range line {
		if quote == 0 && unicode.IsSpace(r) {
			inWord = false
			continue
		}
		if !inWord {
			words = append(words, "")
			inWord = true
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
		return nil, input.Errorf("%s%s lacks a closing %c", ExecPrefix, line, quote)
	case len(words) == 0:
		return nil, input.Errorf("%s needs a command, as in %[1]s./myagent", ExecPrefix)
	}
	return words, nil
}

// program describes the program that spec names, and reports whether spec has the form of a program's name.
func (i Info) program(spec string) (agent AgentInfo, named bool, err error) {
	p, err := findProgram(spec)
	switch {
	case p == nil && err == nil:
		return agent, false, nil
	case i.Courses == nil:
		return agent, true, input.Errorf("%s takes only its built-in agents, not %s; see `frontier list %[1]s`", i.Name, spec)
	case err != nil:
		return agent, true, err
	}
	agent = AgentInfo{Name: spec, Summary: "A program of your own", Program: p, Course: i.Courses.For(*p)}
	if agent.Course.Lens != nil {
		agent.Lens = agent.Course.Lens(p.sources)
	}
	return agent, true, nil
}

// process fills in a seat's Process for one match.
func (f *Fixture) process(seated *Process, c Conduct, printed func(string)) *Process {
	process := &Process{
		Program: seated.Program, Course: seated.Course, Game: f.Info.Name, Agents: f.Setup.Agents,
		Layout: f.Layout.Name, Options: f.options, Seed: f.Setup.Seed, Lens: cmp.Or(f.Setup.Lens, lens.Calls),
		TimeLimit: cmp.Or(f.Setup.TimeLimit, seated.Course.TimeLimit, defaultTimeLimit),
		ChargeCPU: c.ChargeCPU, Counted: c.Counted, Print: printed, Used: seated.Used,
	}
	if c.ChargeCPU {
		process.Cache = seated.Cache
	}
	return process
}
