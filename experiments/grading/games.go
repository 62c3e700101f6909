package grading

import (
	"cmp"
	"context"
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
)

// gameSet is the games of one file on one list of cases. It is one experiment, and may serve several criteria.
type gameSet struct {
	criteria []experiments.Criterion
	spec     experiments.Spec // without agents
	cells    []experiments.Cell

	boards     map[string]string                      // the text of each small layout, once it is asked for
	references map[string]map[string]*experiments.Run // by the agent, and then by the case
	played     map[string][]playedCase                // by the path of a student's agent
}

// playedCase is one game of one student.
type playedCase struct {
	cell *experiments.Cell
	run  *experiments.Run
}

// key is the same for every agent's game in this case.
func (p playedCase) key() string {
	return fmt.Sprint(p.cell.Layout, "\n", p.cell.Options, "\n", p.cell.Opponent, "\n", p.cell.Seat, "\n", p.run.Seed)
}

func casesOf(results *experiments.Results) map[string][]playedCase {
	played := map[string][]playedCase{}
	for i := range results.Cells {
		cell := &results.Cells[i]
		for _, run := range cell.Runs {
			played[cell.Agent] = append(played[cell.Agent], playedCase{cell, run})
		}
	}
	return played
}

// paths returns the files of the set's layouts.
func (set *gameSet) paths() (paths []string) {
	for _, cell := range set.cells {
		if (layouts.File{Source: cell.LayoutSource}).OnDisk() {
			paths = append(paths, cell.LayoutSource)
		}
	}
	return paths
}

var notInName = regexp.MustCompile(`[^a-z0-9_]+`)

// folderName turns a criterion's or an agent's name into a folder's, which is none of those taken.
func folderName(name string, isTaken func(string) bool) string {
	const longest = 60
	name = notInName.ReplaceAllString(strings.ToLower(name), "-")
	name = cmp.Or(strings.Trim(name[:min(len(name), longest)], "-"), "games")
	for isTaken(name) {
		name += "_"
	}
	return name
}

// planGames groups the criteria by their games, and checks the cases before any student plays.
func (j *Job) planGames() error {
	for _, c := range j.Rubric.Criteria {
		if !c.PlaysGames() {
			continue
		}
		i := slices.IndexFunc(j.sets, func(set *gameSet) bool { return set.criteria[0].HasGamesOf(c) })
		if i < 0 {
			set, err := j.newGameSet(c)
			if err != nil {
				return err
			}
			i = len(j.sets)
			j.sets = append(j.sets, set)
		}
		set := j.sets[i]
		set.criteria = append(set.criteria, c)
		j.setOf[c.Name] = set
		err := j.checkAgainstCases(c, set)
		if err != nil {
			return err
		}
		switch c.Measure {
		case experiments.ByTime:
			set.spec.MinTime = 0
		case experiments.ByNodes: // which makes a puzzle's solver be counted
			set.spec.Figures = []experiments.FigureSpec{{Measures: []string{"score", "time", "expanded"}}}
		default:
		}
	}
	return nil
}

func (j *Job) newGameSet(c experiments.Criterion) (*gameSet, error) {
	info := j.game.Info()
	spec := c.Cases
	spec.Name = folderName(c.Name, func(name string) bool {
		return slices.ContainsFunc(j.sets, func(set *gameSet) bool { return set.spec.Name == name })
	})
	spec.MinTime = -1
	if j.Rubric.Edition != "" {
		spec = spec.WithEdition(j.Rubric.Edition)
	}
	// A name always means our layout, and never one that a student has handed in.
	spec.Layouts = slices.Clone(spec.Layouts)
	for i, ref := range spec.Layouts {
		if info.HasLayout(ref) {
			spec.Layouts[i] = layouts.BuiltInPrefix + ref
		}
	}
	batch, err := j.tryCases(spec, c.Reference)
	if err != nil {
		return nil, err
	}
	set := &gameSet{spec: spec, cells: batch.Results().Cells, references: map[string]map[string]*experiments.Run{}, boards: map[string]string{}}
	if spec.Layouts == nil { // the default could follow from a student's file
		set.spec.Layouts = []string{layouts.BuiltInPrefix + set.cells[0].Layout}
	}
	return set, nil
}

// tryCases prepares some cases for their reference or, without one, for the first built-in agent that can play them.
func (j *Job) tryCases(spec experiments.Spec, reference string) (*experiments.Batch, error) {
	info := j.game.Info()
	spec.Agents = []string{cmp.Or(reference, info.DefaultAgent)}
	batch, refusal := experiments.Prepare(j.catalog, spec)
	if refusal == nil || reference != "" {
		return batch, refusal
	}
	for _, agent := range info.Agents {
		spec.Agents = []string{agent.Name}
		batch, err := experiments.Prepare(j.catalog, spec)
		if err == nil {
			return batch, nil
		}
	}
	return nil, refusal
}

// checkAgainstCases sees that a criterion has thresholds for every layout, and the right way round.
func (j *Job) checkAgainstCases(c experiments.Criterion, set *gameSet) error {
	if c.Full == nil || c.Measure == experiments.ByWins {
		return nil
	}
	var names []string
	for _, cell := range set.cells {
		names = append(names, strings.ToLower(cell.Layout))
		full, hasFull := threshold(c.Full, cell.Layout)
		zero, hasZero := threshold(c.Zero, cell.Layout)
		isLowerBetter := c.Measure != experiments.ByScore || cell.Scoring.LowerIsBetter
		switch {
		case !hasFull || !hasZero:
			return j.Rubric.Refuse(c, "it has no thresholds for the layout %s", cell.Layout)
		case full != zero && isLowerBetter != (full < zero):
			return j.Rubric.Refuse(c, "full must be better than zero, and on %s it is worse", cell.Layout)
		}
	}
	for _, layout := range slices.Concat(slices.Sorted(maps.Keys(c.Full)), slices.Sorted(maps.Keys(c.Zero))) {
		if layout != "" && !slices.Contains(names, layout) {
			return j.Rubric.Refuse(c, "it has a threshold for %s, which is none of its layouts", layout)
		}
	}
	return nil
}

func threshold(byLayout map[string]float64, layout string) (value float64, given bool) {
	value, given = byLayout[strings.ToLower(layout)]
	if !given {
		value, given = byLayout[""]
	}
	return value, given
}

// typicalMatch returns the opponents and the layout of the rubric's games, by which a program for the game's other part is told.
func (j *Job) typicalMatch() (s games.Setup) {
	if j.sets == nil {
		return s
	}
	set := j.sets[0]
	if len(set.spec.Versus)+len(set.spec.Opponents) > 0 {
		s.Agents = []string{j.game.Info().DefaultOpponent}
	}
	s.Layout = append(set.paths(), set.cells[0].Layout)[0]
	return s
}

// play runs one of the rubric's experiments, in a folder of its name.
func (j *Job) play(ctx context.Context, spec experiments.Spec, entered []experiments.Submission, stage string, settings Settings) (*experiments.Results, error) {
	dir := within(filepath.Join(j.folder, "games", spec.Name), settings.Shard)
	batch, err := experiments.PrepareIn(j.catalog, spec, dir, entered)
	if err != nil {
		return nil, err
	}
	run := experiments.Settings{Jobs: settings.Jobs, Shard: settings.Shard, Retry: settings.Retry, Prune: true}
	if stage != "" {
		run.Progress = settings.Stage(stage)
	}
	return batch.Run(ctx, dir, run)
}

// playReferences plays the agents that a set's criteria compare with. A shard leaves that to the run that joins the shards.
func (j *Job) playReferences(ctx context.Context, set *gameSet, settings Settings) error {
	for _, c := range set.criteria {
		if c.Reference == "" || set.references[c.Reference] != nil || settings.Shard.Count > 0 {
			continue
		}
		spec := set.spec
		spec.Agents = []string{c.Reference}
		spec.Name += ".reference-" + fmt.Sprint(len(set.references)+1)
		results, err := j.play(ctx, spec, nil, "", settings)
		if err != nil {
			return err
		}
		set.references[c.Reference] = map[string]*experiments.Run{}
		for _, p := range casesOf(results)[results.Cells[0].Agent] {
			set.references[c.Reference][p.key()] = p.run
		}
	}
	for _, c := range set.criteria {
		for _, key := range slices.Sorted(maps.Keys(set.references[c.Reference])) {
			run := set.references[c.Reference][key]
			_, measured := valueOf(c.Measure, run)
			if !measured {
				why := cmp.Or(firstLine(run.Player().Note), "its outcome is "+string(run.Player().Outcome))
				return j.Rubric.Refuse(c, "its reference %s has no %s on %s (%s); name another, or raise the limits", c.Reference, c.Measure, run.Layout, why)
			}
		}
	}
	return nil
}

func (j *Job) playStudents(ctx context.Context, set *gameSet, settings Settings) error {
	var entered []experiments.Submission
	for _, s := range j.class.Students {
		a := j.agentFor(s, set.criteria[0].File)
		if a.Status == roster.Entered {
			entered = append(entered, experiments.NewSubmission(s, a))
		}
	}
	if entered == nil {
		return nil
	}
	results, err := j.play(ctx, set.spec, entered, "games for "+set.criteria[0].Name, settings)
	if err != nil {
		return err
	}
	byLabel := casesOf(results)
	set.played = map[string][]playedCase{}
	for label, s := range results.Students {
		set.played[s.Agent] = byLabel[label]
	}
	return nil
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}
