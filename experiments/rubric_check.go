package experiments

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// keysOf lists the keys that only some measures take.
var keysOf = map[Measure][]string{
	ByCheck:      {"file", "checks"},
	ByScore:      slices.Concat(caseKeys, []string{"file", "reference", "within", "full", "zero", "needs"}),
	BySteps:      slices.Concat(caseKeys, []string{"file", "reference", "within", "full", "zero", "needs"}),
	ByNodes:      slices.Concat(caseKeys, []string{"file", "reference", "full", "zero", "needs"}),
	ByTime:       slices.Concat(caseKeys, []string{"file", "reference", "full", "zero", "needs"}),
	ByWins:       slices.Concat(caseKeys, []string{"file", "full", "zero"}),
	ByAutograder: {"questions", "time_limit"},
}

func (r Rubric) checkCriterion(c Criterion, given map[string]bool) error {
	takes, known := keysOf[c.Measure]
	if !known {
		return fmt.Errorf("its measure must be one of %v, not %q", slices.Sorted(maps.Keys(keysOf)), c.Measure)
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(takes, key) && !slices.Contains([]string{"name", "measure", "weight"}, key) {
			return fmt.Errorf("%s has no effect on the measure %s; remove it", key, c.Measure)
		}
	}
	isNamed := func(name string) func(Criterion) bool {
		return func(other Criterion) bool { return strings.EqualFold(other.Name, name) }
	}
	needed := slices.IndexFunc(r.Criteria, isNamed(c.Needs))
	switch {
	case slices.ContainsFunc(r.Criteria, isNamed(c.Name)) || slices.Contains(reservedColumns, strings.ToLower(c.Name)):
		return errors.New("another column of the grade sheet has that name; give it a name of its own")
	case c.Weight == 0 && (c.Measure != ByAutograder || given["weight"]):
		return errors.New("it has no points; add a line such as weight = 20")
	case c.File == "" && len(r.Files) > 1 && c.Measure != ByAutograder:
		return fmt.Errorf("say which of the files it marks, as in file = %q", r.Files[0])
	case c.File != "" && !slices.Contains(r.Files, c.File):
		return fmt.Errorf("%s is not among the files that are due; add it to files, at the top", c.File)
	case c.Needs != "" && needed < 0:
		return fmt.Errorf("it needs %q, and no criterion above it has that name", c.Needs)
	case c.Needs != "" && !r.Criteria[needed].HasGamesOf(c):
		return fmt.Errorf("it needs %q, which must then have the same file and cases", c.Needs)
	}
	return nil
}

// HasGamesOf reports whether two criteria are marked on the same games.
func (c Criterion) HasGamesOf(other Criterion) bool {
	return c.PlaysGames() && other.PlaysGames() && c.File == other.File && c.Cases.TOML() == other.Cases.TOML()
}

func checkThresholds(c Criterion) error {
	compares := (c.Measure == ByScore || c.Measure == BySteps) && c.Reference != ""
	switch {
	case !c.PlaysGames(), compares && c.Full == nil && c.Zero == nil:
		return nil
	case compares:
		return errors.New("give a reference, or full and zero, but not both; within = N gives part of the points near the reference")
	case c.Within != 0:
		return errors.New("within goes with a reference")
	case c.Measure == ByWins:
		return checkWinRates(c)
	case c.Full == nil && c.Zero == nil && (c.Measure == ByScore || c.Measure == BySteps):
		return errors.New(`name an agent that plays best, as in reference = "astar", or give the thresholds full and zero`)
	case c.Full == nil || c.Zero == nil:
		return errors.New("give both thresholds: full earns all the points, and zero none")
	}
	for _, layout := range slices.Sorted(maps.Keys(c.Full)) {
		zero, given := c.Zero[layout]
		if given && c.Measure != ByScore && zero < c.Full[layout] {
			return fmt.Errorf("less is better for %s, so full must not be above zero", c.Measure)
		}
	}
	return nil
}

func checkWinRates(c Criterion) error {
	full, zero := c.WinRates()
	_, hasFull := c.Full[""]
	_, hasZero := c.Zero[""]
	if full > 1 || zero < 0 || full < zero || c.Full != nil && !hasFull || c.Zero != nil && !hasZero {
		return errors.New("full and zero are shares of the games, from 0 to 1, and full is the greater")
	}
	return nil
}

// WinRates returns the thresholds of a criterion by wins.
func (c Criterion) WinRates() (full, zero float64) {
	full, given := c.Full[""]
	if !given {
		full = 1
	}
	return full, c.Zero[""]
}
