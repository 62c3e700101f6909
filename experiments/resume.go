package experiments

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/frontier/frontier/experiments/internal/inputs"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// sorter sorts the lines of a folder's files into those that a batch asks for
// and the rest.
type sorter struct {
	batch *Batch
	retry bool
	cells map[string]int // by ID
	seeds map[int64]int
	runs  []*Run

	checker *inputs.Checker
	labels  map[string]bool // of the submissions

	aside      bytes.Buffer // the lines that are not asked for
	asideKeys  map[string]bool
	relabelled bool
}

// lineCounts counts what became of one file's lines.
type lineCounts struct {
	taken, aside, repeated int
	stale                  int   // of those set aside, the runs that are asked for and whose programs have changed
	unlisted               int   // of those set aside, the runs of programs whose files are not on record
	bad                    []int // line numbers
	keptBad                int   // bad lines that were set aside
	last                   int
	tidy, inOrder          bool
}

func (b *Batch) newSorter(retry bool) *sorter {
	s := &sorter{batch: b, retry: retry, cells: map[string]int{}, seeds: map[int64]int{}, runs: make([]*Run, len(b.runs)), asideKeys: map[string]bool{}}
	s.checker = inputs.NewChecker(b.inputs.store, &b.inputs.disk).FromHere()
	s.labels = labelsOf(b.submissions)
	for i, c := range b.cells {
		s.cells[c.ID] = i
	}
	for i, seed := range b.spec.Seeds {
		s.seeds[seed] = i
	}
	return s
}

func (s *sorter) read(path string) (t lineCounts, err error) {
	previous := -1
	t.inOrder = true
	t.tidy, err = readRuns(path, func(run *Run, line []byte, number int) error {
		t.last = number
		if run == nil {
			// A line that is not a truncated result may be the user's own, so it is kept.
			t.bad = append(t.bad, number)
			if json.Valid(line) || line[0] != '{' {
				t.keptBad++
				s.setAside(string(line), line)
			}
			return nil
		}
		cell, slot, asked := s.place(run)
		stale := asked && s.isStale(run, cell)
		asked = asked && !stale
		identity := run.Key
		if run.Inputs != nil { // one key may have a result for each version of a program's files
			identity = digest(string(line))
		}
		switch {
		case asked && s.batch.worthRetrying(run, cell, s.retry):
			t.repeated++
		case asked && s.runs[slot] == nil:
			s.relabelled = s.batch.labelRun(run, cell) || s.relabelled
			t.taken++
			s.runs[slot] = run
			t.inOrder = t.inOrder && slot > previous
			previous = slot
			return checkGame(run, s.batch.spec.Game, path, number)
		case asked || s.asideKeys[identity]:
			t.repeated++
		default:
			t.aside++
			s.setAside(identity, line)
			if stale {
				t.stale++
			}
			if lacksInputs(run, s.labels, s.batch.inputs.store) {
				t.unlisted++
			}
		}
		return nil
	})
	return t, err
}

// place returns a run's cell and slot, if the batch asks for it.
func (s *sorter) place(run *Run) (cell, slot int, asked bool) {
	cell, knownCell := s.cells[cellOf(run)]
	seed, knownSeed := s.seeds[run.Seed]
	asked = knownCell && knownSeed && seed < len(s.batch.cells[cell].seeds(s.batch.spec.Seeds))
	return cell, seed*len(s.cells) + cell, asked
}

// isStale reports whether a run that is asked for may have been played by other programs than would play it now.
func (s *sorter) isStale(run *Run, cell int) bool {
	return run.Repeats > 0 && s.batch.fixtures[cell].HasPrograms() && !s.batch.inputs.isCurrent(run, s.checker)
}

func (s *sorter) setAside(key string, line []byte) {
	if !s.asideKeys[key] {
		s.asideKeys[key] = true
		s.aside.Write(line)
		s.aside.WriteByte('\n')
	}
}

// labelRun gives a run its cell's labels, and reports whether that changed it.
func (b *Batch) labelRun(run *Run, cell int) (changed bool) {
	c := &b.cells[cell]
	run.cell = c
	changed = run.Layout != c.label || run.LayoutSource != c.LayoutSource
	run.Layout = c.label
	run.LayoutSource = c.LayoutSource
	run.Options = b.fixtures[cell].ResultOptions()
	run.Edition = c.Options[games.EditionOption]
	for seat, agent := range c.Asked.Agents[:min(len(c.Asked.Agents), len(run.Players))] {
		changed = changed || run.Players[seat].Agent != b.label(agent)
		run.Players[seat].Agent = b.label(agent)
	}
	return changed
}

// foreign reports whether a file in a folder without a plan is somebody else's.
func (t lineCounts) foreign() bool { return len(t.bad) > 0 && t.taken+t.aside+t.repeated == 0 }

// damagedLineWarnings warns of lines that are no results, but not of a truncated last line, which
// is what a batch leaves when it is killed.
func damagedLineWarnings(path string, bad []int, last int) []string {
	if len(bad) == 0 || bad[0] == last {
		return nil
	}
	return []string{fmt.Sprintf("%s:%d: left out %d damaged line(s), from this one on", path, bad[0], len(bad))}
}

// resume brings a locked folder into line with the batch: afterwards its
// results.jsonl holds all that is known of this batch and nothing else. It
// reports whether the lines are in the batch's order. Every step leaves each
// result in at least one file, so it may be cut short anywhere.
func (b *Batch) resume(dir string, o Settings) (inOrder bool, err error) {
	before, err := readPlan(dir)
	if err != nil {
		return false, err
	}
	keepSpec, err := b.checkFolder(dir, before, o.Prune)
	if err != nil {
		return false, err
	}
	var notes []string
	if !keepSpec {
		notes, err = keepEditedSpec(filepath.Join(dir, specFile), before, b.spec.TOML())
		if err != nil {
			return false, err
		}
	}
	planned := before != nil // the old plan is large, and is not needed below
	s := b.newSorter(o.Retry)
	resultsPath := filepath.Join(dir, resultsFile)
	earlierPath := filepath.Join(dir, earlierFile)
	var tallies [2]lineCounts
	for i, path := range []string{resultsPath, earlierPath} {
		if tallies[i], err = s.read(path); err != nil {
			return false, err
		}
		unexplained := !input.IsFile(filepath.Join(dir, specFile)) && tallies[i].aside > tallies[i].stale && !o.Prune
		if !planned && (tallies[i].foreign() || unexplained) {
			return false, input.At(path, 0, "this file is not this experiment's, so it is left alone; use another folder (--out)")
		}
	}
	results, earlier := tallies[0], tallies[1]
	adopted, err := s.adoptShards(dir)
	if err != nil {
		return false, err
	}
	results.tidy = results.tidy && adopted == 0
	removeTemporaryFiles(dir)
	ofRoster, err := b.saveRoster()
	if err != nil {
		return false, err
	}
	if err := b.writeSpecAndPlan(dir, keepSpec, o); err != nil {
		return false, err
	}
	if err := s.store(resultsPath, earlierPath, results, earlier); err != nil {
		return false, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.runs = s.runs
	b.notes = slices.Concat(notes, ofRoster, damagedLineWarnings(resultsPath, results.bad, results.last))
	if results.unlisted > 0 {
		b.notes = append(b.notes, fmt.Sprintf("%s had no list of the files that the agents used, and so may be out of date: moved to %s, to be played again",
			text.Plural(results.unlisted, "stored run"), earlierFile))
	}
	b.notes = append(b.notes, b.untracedWarnings(s.runs)...)
	return results.inOrder, nil
}

func (s *sorter) store(resultsPath, earlierPath string, results, earlier lineCounts) error {
	if results.aside+results.keptBad > 0 {
		var takenBack []*Run // from earlier.jsonl, where they must stay until results.jsonl has them
		if earlier.taken > 0 {
			takenBack = s.runs
		}
		both, err := encodeRuns(nil, takenBack)
		if err != nil {
			return err
		}
		if err := replaceBytes(earlierPath, append(both, s.aside.Bytes()...)); err != nil {
			return err
		}
	}
	if !results.tidy || s.relabelled || results.aside+results.repeated+len(results.bad)+earlier.taken > 0 {
		if err := writeRuns(resultsPath, s.runs); err != nil {
			return err
		}
	}
	switch {
	case earlier.taken+earlier.repeated == 0:
		return nil
	case s.aside.Len() > 0:
		return replaceBytes(earlierPath, s.aside.Bytes())
	}
	if err := input.Remove(earlierPath); err != nil {
		return fileError("remove", earlierPath, err)
	}
	return nil
}

// writeSpecAndPlan writes spec.toml, unless it is to be kept, and plan.json.
func (b *Batch) writeSpecAndPlan(dir string, keepSpec bool, o Settings) error {
	text := b.spec.TOML()
	if !keepSpec {
		if err := replaceFile(filepath.Join(dir, specFile), []byte(specHeader+text)); err != nil {
			return err
		}
	}
	p := plan{
		planHead: planHead{Format: planFormat, Type: planType, Version: games.Version}, Command: o.Command,
		Spec: text, Warnings: b.warnings, Submissions: b.submissions, LeftOut: b.leftOut, Fixed: b.fixed(), Cells: b.cells,
	}
	p.Step = b.info.Step
	if b.class != nil {
		p.Sources = b.class.Sources()
	}
	if len(b.submissions) > 0 || slices.ContainsFunc(b.cells, plannedCell.onDisk) {
		p.Folder = absolute(dir)
	}
	if len(b.identities) > 0 {
		p.Written = time.Now().UnixNano()
	}
	if o.Shard.Count > 0 {
		p.Shard = o.Shard.String()
	}
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return replaceFile(filepath.Join(dir, planFile), append(data, '\n'))
}

// countMeasures are the measures for which a puzzle's Python solver has to be run a second time.
var countMeasures = []string{"expanded", "generated", "peak_frontier", "branching"}

// showsCounts reports whether the batch's report is to show counts of nodes. The usual report has
// the expansions, but a class is marked without them.
func (b *Batch) showsCounts() bool {
	if len(b.spec.Figures) == 0 {
		return b.spec.GamesPerPair == 0 && len(b.submissions) <= 1
	}
	return slices.ContainsFunc(b.spec.Figures, func(f FigureSpec) bool {
		return slices.ContainsFunc(countMeasures, func(name string) bool { return name == f.Against || slices.Contains(f.Measures, name) })
	})
}

// lacksCounts reports whether a stored run is of a Python solver that was not counted, and is now to be.
func (b *Batch) lacksCounts(run *Run, cell int) bool {
	f := b.fixtures[cell]
	_, isPuzzle := f.Rules.(games.Puzzle)
	p := run.Player()
	if !isPuzzle || p.Outcome != games.Win || p.Expanded != nil || p.NotCounted != "" || !b.showsCounts() {
		return false
	}
	agent, _, err := b.info.Agent(f.Setup.Agents[0])
	return err == nil && agent.Program != nil && agent.Program.Path != ""
}
