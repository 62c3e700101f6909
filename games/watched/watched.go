// Package watched presents a Python program that has never heard of Frontier as a match of one step,
// so that the stepper and `frontier trace` can show it as they do an agent's decision.
//
// Its names are exported to cross Frontier's own layers. They are unsupported for other programs, and may change in any release.
package watched

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

const agentName = "program"

// EngineFinder is a game one of whose courses has students run its own engine. It is not in games/features.go, as that cannot import external.
type EngineFinder interface {
	// FindEngine returns the zero Engine for a command that is not one of the course's.
	FindEngine(c external.PythonCommand) (external.Engine, error)
}

// Program is a command and what it is connected to. It is the Game and the Rules of its fixture.
type Program struct {
	// Catalog has the games that may know the program's engine; see [EngineFinder].
	Catalog games.Catalog
	// Folder, if set, is the working directory of a command that runs a script in it.
	Folder string
	// Input, if not nil, is what the program reads. Otherwise it reads Typed.
	Input io.Reader
	Typed Typed
	// Output gets its standard output and standard error. If it is nil, they are only recorded.
	Output    io.Writer
	TimeLimit time.Duration // 0 for none
	Seed      int64         // of Python's module random, unless it is 0

	words   []string
	command external.PythonCommand
	engine  external.Engine
	waits   atomic.Bool
	crash   atomic.Value // the traceback
}

// Prepare returns the fixture that runs a command such as `python3 puzzle.py 3`.
func (p *Program) Prepare(words []string) (_ *games.Fixture, err error) {
	p.words = words
	if p.Folder != "" {
		if words, err = inFolder(p.Folder, words); err != nil {
			return nil, err
		}
	}
	if p.command, err = external.ParsePythonCommand(words); err != nil {
		return nil, err
	}
	for _, game := range p.Catalog {
		if finder, finds := game.(EngineFinder); finds && p.engine.Entry == "" {
			if p.engine, err = finder.FindEngine(p.command); err != nil {
				return nil, err
			}
		}
	}
	return games.Prepare(p, games.Setup{Agents: []string{agentName}})
}

// inFolder returns a command that is typed in a folder, with full paths for its script and for an interpreter such as .venv/bin/python.
func inFolder(folder string, words []string) ([]string, error) {
	script := slices.IndexFunc(words, func(word string) bool { return filepath.Ext(word) == ".py" })
	if script < 0 {
		return nil, input.Errorf("--folder is for a command that names a .py file in that folder; for another, go to the folder first")
	}
	words = slices.Clone(words)
	for i, word := range words {
		isPath := i == script || i == 0 && filepath.Base(word) != word
		if isPath && !filepath.IsAbs(word) {
			words[i] = filepath.Join(folder, word)
		}
	}
	return words, nil
}

// Of returns the program of a fixture, or nil if the fixture is a game's.
func Of(f *games.Fixture) *Program {
	p, _ := f.Game.(*Program)
	return p
}

// CommandLine returns the command, for showing.
func (p *Program) CommandLine() string { return strings.Join(p.words, " ") }

// Anonymous returns the command for a file that may be passed on: without folders, and without the source that follows -c.
func (p *Program) Anonymous() string { return p.command.Anonymous() }

// WaitsForInput reports whether the program is running, and has asked for a line that it has not been given.
func (p *Program) WaitsForInput() bool { return p.waits.Load() }

// Traceback returns what Python printed of the error that ended the last run, if there was one and Output is nil.
func (p *Program) Traceback() string {
	text, _ := p.crash.Load().(string)
	return text
}

// Info is as for [games.Game], like the next methods.
func (p *Program) Info() games.Info {
	return games.Info{
		Name: agentName, Title: p.command.Title(), Step: "run", MaxSteps: 1, MaxNodes: 1, DefaultAgent: agentName,
		Lenses: []games.LensInfo{{Lens: lens.Calls, Agent: agentName}},
		Agents: []games.AgentInfo{{Name: agentName, Lens: lens.Calls}},
	}
}

// Complete leaves the setup as it is.
func (p *Program) Complete(s games.Setup) (games.Setup, error) { return s, nil }

// Layout returns one that is named by the command.
func (p *Program) Layout(games.Setup) (layouts.File, error) {
	return layouts.File{Name: p.CommandLine()}, nil
}

// Load returns the program itself.
func (p *Program) Load(layouts.File, games.Values, int) (games.Rules, error) { return p, nil }

// Traits is as for [games.Rules], like the next methods.
func (p *Program) Traits() (t games.Traits) {
	if p.engine.Warning != "" {
		t.Warnings = []string{p.engine.Warning}
	}
	return t
}

// Start returns the state before the run.
func (p *Program) Start(*rand.Rand) games.State { return &runState{} }

// Resume returns the same.
func (p *Program) Resume(json.RawMessage) (games.State, error) { return &runState{}, nil }

// Agent returns the agent whose one decision is the run.
func (p *Program) Agent(games.Seat) (games.Agent, error) { return games.AgentFunc(p.run), nil }

func (p *Program) run(ctx context.Context, turn *games.Turn) (games.Action, error) {
	if turn.Watch == nil {
		return nil, errors.New("a program on its own is only run to be watched")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer p.waits.Store(false)
	run := external.WatchedProgram{
		Command: p.command, Folder: p.Folder, Engine: p.engine, Input: p.Input, Output: p.Output, TimeLimit: p.TimeLimit, Seed: p.Seed, Waiting: p.waits.Store,
	}
	if p.Input == nil {
		run.Input = p.Typed.reader(ctx)
	}
	var output tail
	if p.Output == nil {
		run.Output = &output
	}
	err := run.Run(ctx, turn.Watch)
	p.crash.Store("")
	sentence := "The program has ended."
	if errors.Is(err, context.Canceled) {
		sentence = "The program was stopped here."
	} else if err != nil {
		p.crash.Store(output.lastTraceback())
		sentence = err.Error() + "."
		err = &games.Quit{Outcome: games.Failed, Reason: err.Error(), Cause: err}
	}
	turn.Watch.Decide(func() lens.Verdict { return lens.Verdict{Sentence: sentence} })
	return nil, err
}

// runState only knows whether the program has run.
type runState struct{ over bool }

func (s *runState) View(int) any                          { return nil }
func (s *runState) Over() bool                            { return s.over }
func (s *runState) Standing(int) (float64, games.Outcome) { return 0, games.Draw }
func (s *runState) Scene() scene.Scene                    { return scene.Scene{} }
func (s *runState) Clone() games.State                    { return &runState{s.over} }
func (s *runState) Frame() any                            { return s.over }

func (s *runState) Play([]games.Action, *rand.Rand) []games.Remark {
	s.over = true
	return nil
}

func (s *runState) Redo(json.RawMessage) error {
	s.over = true
	return nil
}
