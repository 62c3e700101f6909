package cs188

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/layouts/input"
)

// jobGrace is how long after its time a job's process is killed, if it has not stopped by itself.
const jobGrace = 4 * time.Second

// job is a question for frontier_cs188/check.py.
type job struct {
	Job       string       `json:"job"`
	Seconds   float64      `json:"seconds"`
	Files     []string     `json:"files,omitempty"`
	Question  string       `json:"question,omitempty"`
	Problem   string       `json:"problem,omitempty"`
	Heuristic string       `json:"heuristic,omitempty"`
	Mazes     []folderMaze `json:"mazes,omitempty"`
	Agent     string       `json:"agent,omitempty"`
	Arguments []string     `json:"arguments,omitempty"`

	Targets          []target  `json:"targets,omitempty"`
	Tests            []testRun `json:"tests,omitempty"`
	ProcessorSeconds float64   `json:"processor_seconds,omitempty"`
}

// place is a line in one of the student's files.
type place struct {
	File string
	Line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// failure is what ended a call of the student's code.
type failure struct {
	Kind                   string
	Error, Text, Traceback string // the exception's class, its message, and its last frames
	Function               string // the innermost of the student's
	Place                  *place
	Maze                   string // in an audit
}

// The kinds of failure.
const (
	crash        = "crash"
	unwritten    = "unwritten"     // a stub has called raiseNotDefined
	fallsThrough = "falls-through" // a function that is written has run on into that call
	endless      = "endless"
	late         = "late"
	unknownName  = "unknown-name" // the edition lacks the name in Text
)

func (f *failure) summary() string {
	return strings.TrimRight(f.Error+": "+f.Text, ":. \n") + "."
}

// run does a job in a process of its own, and decodes its answer.
func (c checker) run(ctx context.Context, j job, limit time.Duration, answer any) error {
	path, err := filepath.Abs(c.Path)
	if err != nil {
		return err
	}
	j.Seconds = limit.Seconds()
	seat := games.Seat{Random: rand.New(rand.NewPCG(0, 0)), Process: &games.Process{
		Program: games.Program{Path: path}, Game: "pacman", TimeLimit: limit + jobGrace, ChargeCPU: true, Print: func(string) {},
	}}
	process, err := external.New(seat, external.Dialect{
		StandIn: PythonFiles, Entry: "frontier_cs188.check", Setup: map[string]any{"student": c.Student},
		View:   func(*games.Turn) any { return j },
		Action: func(_ *games.Turn, reply json.RawMessage) (games.Action, error) { return reply, nil },
	})
	if err != nil {
		return err
	}
	reply, err := process.Act(ctx, &games.Turn{Effort: &games.Effort{}})
	if err == nil {
		err = json.Unmarshal(reply.(json.RawMessage), answer)
	}
	return errors.Join(err, process.Close())
}

// lostJob is the finding for a job that gave no answer, as when it ran out of memory.
func lostJob(check string, err error) games.Finding {
	reason, detail, _ := strings.Cut(err.Error(), "\n")
	return games.Finding{Check: check, Verdict: games.Skipped, Cause: games.NoAnswer, Fact: "There is no verdict, as Python " + strings.TrimRight(reason, ".") + ".", Detail: detail}
}

// pythonCommand returns the words that run one of the folder's scripts with the user's Python.
func (c checker) pythonCommand(script string, arguments ...string) []string {
	python := os.Getenv(external.PythonVariable)
	if strings.ContainsAny(python, `/\`) {
		python, _ = filepath.Abs(python) // the command is run in the folder
	}
	if python == "" {
		python = "python"
		if !isOnPath("python") && isOnPath("python3") {
			python = "python3"
		}
	}
	return append([]string{python, c.File(script)}, arguments...)
}

func isOnPath(command string) bool {
	_, err := exec.LookPath(command)
	return err == nil
}

// offer gives a finding the line to paste that opens a command in the stepper, at a breakpoint unless that is "".
func (c checker) offer(f *games.Finding, breakpoint string, command []string) {
	words := []string{"frontier", "step"}
	if breakpoint != "" {
		words = append(words, "--break", breakpoint)
	}
	here, _ := os.Stat(".") // SameFile is false of what is missing
	folder, _ := os.Stat(c.Path)
	if os.SameFile(here, folder) {
		f.Program = command
		f.Break = breakpoint
	} else {
		words = append(words, "--folder", c.Path)
	}
	f.Command = input.ShellLine(slices.Concat(words, []string{"--"}, command))
}
