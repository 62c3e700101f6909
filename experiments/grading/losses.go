package grading

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

var raisedError = regexp.MustCompile(`raised (\w+)(?: at [\w ()-]{1,40}\.(?i:py):\d{1,5})?`)

// pythonsErrors are those that may be named for a hidden case.
var pythonsErrors = strings.Fields(`AssertionError AttributeError Exception FileNotFoundError ImportError IndexError KeyError MemoryError ModuleNotFoundError
	NameError NotImplementedError OverflowError RecursionError RuntimeError StopIteration TypeError UnboundLocalError ValueError ZeroDivisionError`)

// largestBoard is the most lines of a layout that a page of feedback shows.
const largestBoard = 30

// isHidden reports whether students must not see a case's layout: it is neither built in nor listed as public.
func (j *Job) isHidden(cell *experiments.Cell) bool {
	if cell.LayoutSource == layouts.BuiltIn {
		return false
	}
	return !slices.ContainsFunc(j.Rubric.Public, func(public string) bool {
		matches, _ := filepath.Match(public, cell.LayoutSource) // a bad pattern matches nothing
		return matches || public == cell.LayoutSource || public == filepath.Dir(cell.LayoutSource)
	})
}

// describe words the points that one case has lost.
func (j *Job) describe(s *roster.Student, c experiments.Criterion, p playedCase, judged judgement) Loss {
	set := j.setOf[c.Name]
	loss := Loss{Fault: judged.fault, file: c.File, step: -1}
	setup, known := p.run.Setup()
	if known {
		setup.Agents = slices.Clone(setup.Agents)
		setup.Agents[p.run.Seat] = ""
		loss.setup = &setup
	}
	if len(p.run.Players) == 1 {
		loss.step = 0
	}
	if j.isHidden(p.cell) {
		loss.Case = fmt.Sprintf("In hidden case %d", j.hiddenNumber(set, p.cell)) + circumstances(set, p)
		loss.Reason = input.WithoutFolders(strings.TrimSuffix(judged.vague, ".")) + "."
		return loss
	}
	loss.Case = "On " + p.cell.Layout + circumstances(set, p)
	loss.Reason = input.WithoutFolders(strings.TrimSuffix(judged.reason, ".")) + "."
	_, loss.Detail, _ = strings.Cut(input.WithoutFolders(strings.TrimSpace(p.run.Player().Note)), "\n")
	loss.Command = studentsCommand(p.run, s.Path(j.agentFor(s, c.File)), j.agentFor(s, c.File).File)
	loss.Board = set.boardOf(j.game, p.cell)
	return loss
}

// hiddenNumber counts the hidden layouts up to a cell's.
func (j *Job) hiddenNumber(set *gameSet, of *experiments.Cell) int {
	var hidden []string
	for i := range set.cells {
		if j.isHidden(&set.cells[i]) {
			hidden = append(hidden, set.cells[i].Layout)
		}
	}
	return slices.Index(slices.Compact(hidden), of.Layout) + 1
}

// circumstances names what tells a case from the others on its layout.
func circumstances(set *gameSet, p playedCase) (words string) {
	for _, name := range slices.Sorted(maps.Keys(p.cell.Options)) {
		if slices.ContainsFunc(set.cells, func(other experiments.Cell) bool { return other.Options[name] != p.cell.Options[name] }) {
			words += ", with " + name + " " + p.cell.Options[name]
		}
	}
	if p.cell.Opponent != "" {
		words += ", against " + filepath.Base(p.cell.Opponent)
	}
	if len(set.spec.Seats) > 1 {
		words += fmt.Sprintf(", in seat %d", p.cell.Seat+1)
	}
	if len(set.spec.Seeds) > 1 {
		words += fmt.Sprintf(", under seed %d", p.run.Seed)
	}
	return words
}

// studentsCommand returns the command that shows a game in the student's own folder. There is none if the opponent is the teacher's program.
func studentsCommand(run *experiments.Run, path, file string) string {
	words := run.Command()
	if at := slices.Index(words, "--folder"); at >= 0 { // the student is in it
		words = slices.Delete(words, at, at+2)
	}
	for i, word := range words {
		switch {
		case word == path && file == ".":
			words[i] = "../" + filepath.Base(path)
		case word == path:
			words[i] = file
		case i > 0 && words[i-1] == "--agent" && (filepath.IsAbs(word) || strings.HasPrefix(word, games.ExecPrefix)):
			return ""
		case filepath.IsAbs(word):
			words[i] = filepath.Base(word)
		}
	}
	return input.ShellLine(words)
}

// boardOf returns the text of a case's layout, if it is small.
func (set *gameSet) boardOf(game games.Game, cell *experiments.Cell) string {
	board, known := set.boards[cell.Layout]
	if known {
		return board
	}
	ref := cell.LayoutSource
	if ref == layouts.BuiltIn {
		ref = layouts.BuiltInPrefix + cell.Layout
	}
	file, err := game.Layout(games.Setup{Layout: ref})
	if err == nil && strings.Count(file.Text, "\n") <= largestBoard {
		board = file.Text
	}
	set.boards[cell.Layout] = board
	return board
}
