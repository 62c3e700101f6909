package experiments

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Load reads the results in one or more folders of the same game, and joins
// them with the shards' folders inside them. A run that several have counts once.
// It needs nothing outside the folders, and changes nothing in them.
func Load(dirs ...string) (*Results, error) {
	if len(dirs) == 0 {
		return nil, input.Errorf("name a folder that frontier batch has written")
	}
	j := &joiner{index: map[string]int{}, sources: map[string]string{}, shards: map[Shard]bool{}}
	all := withShards(dirs)
	latest := latestPlans(all)
	isOlder := func(dir string) bool { return latest[homeOf(dir)] != "" && latest[homeOf(dir)] != dir }
	older := xslices.Filter(all, isOlder)
	for _, dir := range append(slices.DeleteFunc(all, isOlder), older...) {
		if err := j.add(dir, isOlder(dir)); err != nil {
			return nil, err
		}
	}
	r, err := j.results()
	if err == nil {
		r.Home = reportFolder(dirs, r.Folders)
	}
	return r, err
}

// reportFolder returns the one folder that was named, or else the one that holds all those
// read as its shards, or else the working directory.
func reportFolder(named []string, read []Folder) string {
	if len(named) == 1 && !input.IsFile(named[0]) {
		return named[0]
	}
	if len(read) == 1 {
		return read[0].Path
	}
	above := func(f Folder) string {
		if f.Shard.Folder() == filepath.Base(f.Path) {
			return filepath.Dir(filepath.Clean(f.Path))
		}
		return filepath.Clean(f.Path)
	}
	if slices.ContainsFunc(read, func(f Folder) bool { return above(f) != above(read[0]) }) {
		return "."
	}
	return above(read[0])
}

// joiner gathers the cells and runs of several folders.
type joiner struct {
	folders     []Folder
	cells       []plannedCell
	cellRuns    []cellRuns        // one for each cell
	index       map[string]int    // of cells, by ID
	sources     map[string]string // where each layout was first met, by name and digest
	warnings    []string
	shards      map[Shard]bool
	submissions []Submission
	leftOut     []LeftOut
	fixed       []string
	step        string
	inputs      storedInputs
}

type cellRuns struct {
	dir   string  // the first that has the cell
	seeds []int64 // those asked for
	runs  map[int64]*Run
}

// add takes in a folder. Of one that is older than another of its class, it takes only the runs that the latest asks for.
func (j *joiner) add(dir string, isOlder bool) error {
	if name := filepath.Base(dir); input.IsFile(dir) && (name == resultsFile || name == specFile) {
		dir = filepath.Dir(dir)
	}
	if slices.ContainsFunc(j.folders, func(f Folder) bool { return absolute(f.Path) == absolute(dir) }) {
		return nil
	}
	p, spec, err := openFolder(dir)
	if err != nil {
		return err
	}
	if len(j.folders) > 0 && spec.Game != j.folders[0].Spec.Game {
		return input.Errorf("%s is about %s and %s about %s; report on each alone", j.folders[0].Path, j.folders[0].Spec.Game, dir, spec.Game)
	}
	if len(j.folders) > 0 && (spec.GamesPerPair > 0) != (j.folders[0].Spec.GamesPerPair > 0) {
		return input.Errorf("of %s and %s, only one is a tournament; report on each alone", j.folders[0].Path, dir)
	}
	if isOlder {
		p.Cells = slices.DeleteFunc(p.Cells, func(c plannedCell) bool {
			_, asked := j.index[c.ID]
			return !asked
		})
		p.Warnings = nil
	} else {
		j.submissions = append(j.submissions, p.Submissions...)
		j.leftOut = xslices.Unique(append(j.leftOut, p.LeftOut...))
		j.warnings = append(j.warnings, changedSources(p, homeOf(dir))...)
	}
	j.fixed = xslices.Unique(append(j.fixed, p.Fixed...))
	folder := newFolder(dir, p.Command, spec)
	folder.Version = p.Version
	j.step = cmp.Or(j.step, p.Step)
	if shard, err := ParseShard(p.Shard); err == nil {
		folder.Shard = shard
		j.shards[shard] = true
	}
	j.folders = append(j.folders, folder)
	j.warnings = append(j.warnings, p.Warnings...)

	cells := map[string]int{}
	seeds := map[int64]bool{}
	for _, seed := range spec.Seeds {
		seeds[seed] = true
	}
	spec.submissions = p.Submissions
	for _, c := range p.Cells {
		c.spec = &spec
		cells[c.ID] = j.cell(dir, c, c.seeds(spec.Seeds))
	}
	var bad []int
	var runs []*Run
	last := 0
	path := filepath.Join(dir, resultsFile)
	_, err = readRuns(path, func(run *Run, _ []byte, number int) error {
		last = number
		if run == nil {
			bad = append(bad, number)
			return nil
		}
		i, asked := cells[cellOf(run)]
		if !asked || !seeds[run.Seed] {
			return nil
		}
		runs = append(runs, run)
		if j.cellRuns[i].runs[run.Seed] != nil {
			return nil
		}
		j.cellRuns[i].runs[run.Seed] = run
		return checkGame(run, spec.Game, path, number)
	})
	if err != nil {
		return err
	}
	j.warnings = append(j.warnings, damagedLineWarnings(path, bad, last)...)
	return j.inputs.add(dir, p.Submissions, runs)
}

// cell returns the index of a cell, which is added if it is new.
func (j *joiner) cell(dir string, c plannedCell, seeds []int64) int {
	if i, known := j.index[c.ID]; known {
		if g := &j.cellRuns[i]; !slices.Equal(g.seeds, seeds) {
			g.seeds = xslices.Unique(slices.Concat(g.seeds, seeds))
		}
		return i
	}
	// Two machines may keep one layout under different paths.
	layout := c.LayoutName + "\n" + c.LayoutDigest
	if j.sources[layout] == "" {
		j.sources[layout] = c.LayoutSource
	} else if dir != j.folders[0].Path {
		c.LayoutSource = j.sources[layout]
	}
	j.index[c.ID] = len(j.cells)
	j.cells = append(j.cells, c)
	j.cellRuns = append(j.cellRuns, cellRuns{dir, seeds, map[int64]*Run{}})
	return len(j.cells) - 1
}

func (j *joiner) results() (*Results, error) {
	labelLayouts(j.cells)
	r := newResults(j.folders[0].Spec, j.cells, j.submissions)
	r.Folders = j.folders
	r.Fixed = j.fixed
	r.LeftOut = j.leftOut
	r.Warnings = xslices.Unique(slices.Concat(j.warnings, changedLayouts(j.cells), changedSubmissions(j.submissions), j.inputs.warnings))
	r.Step = j.step
	places := map[string]string{}
	for i, g := range j.cellRuns {
		c := &r.Cells[i]
		place := fmt.Sprint(c.Agent, "\n", c.Opponent, "\n", c.Seat, "\n", groupOf(*c))
		if other, taken := places[place]; taken && other != g.dir {
			return nil, input.Errorf("%s and %s both ran %s on %s, but with other limits, code, opponents or versions of Frontier; run the older one again, or report on each alone",
				other, g.dir, c.Agent, c.Layout)
		}
		places[place] = g.dir
		for _, seed := range g.seeds {
			if run := g.runs[seed]; run != nil {
				run.cell = &j.cells[i]
				c.Runs = append(c.Runs, run)
			} else {
				c.Missing = append(c.Missing, seed)
			}
		}
	}
	if done, total := r.Count(); done < total {
		r.Warnings = append(r.Warnings, absentShards(j.shards)...)
	}
	r.groupCells()
	return r, nil
}

func groupOf(c Cell) string { return fmt.Sprint(c.Layout, "\n", c.Options) }

// groupCells brings together the cells of several folders that share a layout and options.
func (r *Results) groupCells() {
	if len(r.Folders) < 2 {
		return
	}
	firstSeen := map[string]int{}
	for i, c := range r.Cells {
		firstSeen[groupOf(c)] = cmp.Or(firstSeen[groupOf(c)], i+1)
	}
	slices.SortStableFunc(r.Cells, func(a, b Cell) int { return firstSeen[groupOf(a)] - firstSeen[groupOf(b)] })
}

// changedLayouts warns of layout files that no longer hold what was played.
func changedLayouts(cells []plannedCell) (warnings []string) {
	checked := map[[2]string]bool{}
	for _, c := range cells {
		file := [2]string{c.LayoutSource, c.LayoutDigest}
		if checked[file] || c.LayoutDigest == "" || !c.onDisk() || !input.IsFile(c.LayoutSource) {
			continue
		}
		checked[file] = true
		if text, err := input.ReadFile(c.LayoutSource, input.MaxSize); err == nil && digest(text) != c.LayoutDigest {
			warnings = append(warnings, c.LayoutSource+" has changed since these runs; run the batch again to bring them up to date")
		}
	}
	return warnings
}

func openFolder(dir string) (*plan, Spec, error) {
	if !input.IsFolder(dir) {
		return nil, Spec{}, input.At(dir, 0, "no such folder; name one that frontier batch has written")
	}
	p, err := readPlan(dir)
	if err != nil {
		return nil, Spec{}, err
	}
	if p == nil {
		return inferPlan(dir)
	}
	spec, err := parseSpec(filepath.Join(dir, planFile), p.Spec)
	newRelocation(p.Folder, dir).spec(&spec)
	return p, spec, err
}

// inferPlan rebuilds a plan from the runs, for a folder that was copied without its plan.
func inferPlan(dir string) (*plan, Spec, error) {
	spec := Spec{Name: filepath.Base(absolute(dir))}
	if path := filepath.Join(dir, specFile); input.IsFile(path) {
		var err error
		if spec, err = ReadSpec(path); err != nil {
			return nil, Spec{}, err
		}
		spec.Game = strings.ToLower(spec.Game) // a hand-written spec may spell it otherwise
	}
	spec.Figures = nil // they need the plan's values of the options
	p := &plan{Warnings: []string{dir + " has no " + planFile + ", so runs may be missing that are not named here"}}
	seen := map[string]bool{}
	_, err := readRuns(filepath.Join(dir, resultsFile), func(run *Run, _ []byte, _ int) error {
		if run == nil {
			return nil
		}
		spec.Game = cmp.Or(spec.Game, run.Game)
		spec.Seeds = append(spec.Seeds, run.Seed)
		if id := cellOf(run); !seen[id] {
			seen[id], p.Cells = true, append(p.Cells, plannedCell{
				ID: id, Agent: run.Player().Agent, Seat: run.Seat, Options: run.Options,
				LayoutName: run.Layout, LayoutSource: run.LayoutSource, Scoring: games.Scoring{Name: "score"},
			})
			if spec.GamesPerPair > 0 {
				p.Cells[len(p.Cells)-1].Opponent = run.Players[len(run.Players)-1].Agent
			}
		}
		return nil
	})
	if err == nil && len(p.Cells) == 0 {
		err = input.At(dir, 0, "this folder holds no results; name one that frontier batch has written")
	}
	spec.Seeds = xslices.Unique(spec.Seeds)
	return p, spec, err
}
