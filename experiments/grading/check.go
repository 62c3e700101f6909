package grading

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
)

// ownLayoutPrefix stands for the submission's folder in the path of a layout that was handed in.
const ownLayoutPrefix = "<submission>"

// checkTask runs `frontier check` on a private copy of a student's file. It is given none of the rubric's cases, so all that it finds may be shown.
func (j *Job) checkTask(s *roster.Student, c experiments.Criterion) task {
	a := j.agentFor(s, c.File)
	hasGames := slices.ContainsFunc(j.sets, func(set *gameSet) bool { return set.criteria[0].File == c.File })
	return task{j.taskKey("check", s.Identity(a), c.File, strconv.FormatBool(hasGames)), func(ctx context.Context) verdict {
		copied, err := s.Files.NewCopy()
		if err != nil {
			return verdict{Undecided: err.Error(), isTransient: true}
		}
		defer copied.Remove()
		q := check.Request{Setup: games.Setup{Agents: []string{copied.Of(s.Path(a))}, Seed: 1, SmallSearches: hasGames}, As: j.claimOf(c.File)}
		if j.Rubric.Edition != "" {
			q.Setup.Options = map[string]string{games.EditionOption: j.Rubric.Edition}
		}
		report, err := check.Run(ctx, j.game, q)
		if err != nil {
			return verdict{Undecided: "it cannot be checked: " + copied.Hide(err.Error()), isTransient: true}
		}
		return verdictOf(report, copied)
	}}
}

// claimOf returns the algorithm that a file is due to be, if the game knows one by its name.
func (j *Job) claimOf(file string) string {
	diagnoser, diagnoses := j.game.(games.Diagnoser)
	if !diagnoses {
		return ""
	}
	for _, claim := range diagnoser.Claims() {
		if strings.HasPrefix(strings.ToLower(file), claim) {
			return claim
		}
	}
	return ""
}

func verdictOf(report *check.Report, copied *roster.Copy) (v verdict) {
	for _, found := range report.Findings {
		if report.Inconclusive() && found.Verdict == games.Skipped && v.Undecided == "" {
			v.Undecided = "the check gives no verdict: " + strings.TrimSuffix(firstLine(copied.Hide(found.Fact)), ".")
		}
		if found.Verdict == games.Passed || found.Verdict == games.Noted {
			v.Passed = append(v.Passed, found.Check)
		}
		if found.Verdict != games.Faulty {
			continue
		}
		f := fault{Finding: found, At: found.Step}
		if found.Fixture != nil {
			f.Setup = new(found.Fixture.Setup)
			f.Setup.Agents = slices.Clone(f.Setup.Agents)
			for i, agent := range f.Setup.Agents {
				if agent == report.Agent {
					f.Setup.Agents[i] = ""
				}
			}
			f.Setup.Layout = strings.Replace(f.Setup.Layout, copied.Base, ownLayoutPrefix, 1)
		}
		v.add(f, copied)
	}
	return v
}

// on returns the verdict on some of the checks alone. One that another fault has kept from being made has failed too.
func (v verdict) on(checks []string) verdict {
	if checks == nil {
		return v
	}
	own := xslices.Filter(v.Faults, func(f fault) bool { return slices.Contains(checks, f.Check) })
	unmade, isUnmade := xslices.Find(checks, func(name string) bool { return !slices.Contains(v.Passed, name) })
	switch {
	case own != nil:
		return verdict{Faults: own}
	case !isUnmade:
		return verdict{}
	case v.Faults == nil:
		v.Undecided = cmp.Or(v.Undecided, "the check "+unmade+" was not made")
	}
	return v
}

// add takes in a fault, without the paths of the copy.
func (v *verdict) add(f fault, copied *roster.Copy) {
	f.Fixture = nil
	f.Scene = nil
	for _, text := range []*string{&f.Fact, &f.Detail, &f.Where, &f.Guess, &f.Command} {
		*text = copied.Hide(*text)
	}
	v.Faults = append(v.Faults, f)
	v.isTransient = v.isTransient || missingModule.MatchString(f.Fact+f.Detail) // it may be installed later
}
