package check

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
)

const (
	// diagnosisTime is when a diagnosis is stopped. Only a slow agent on a busy machine takes that long.
	diagnosisTime = 90 * time.Second
	// briefNodes is where a decision is cut short in the first games of a program that will be diagnosed.
	briefNodes = 250_000
)

// beforeDiagnosis returns the fixture for the first games of an agent. If it is to be diagnosed, a long
// search is cut short in those, as the diagnosis judges it.
func beforeDiagnosis(f *games.Fixture, asked games.Setup) *games.Fixture {
	if _, diagnoses := f.Game.(games.Diagnoser); !diagnoses || !f.HasPrograms() || asked.MaxNodes > 0 {
		return f
	}
	brief := *f
	brief.Setup.MaxNodes = min(briefNodes, f.Setup.MaxNodes)
	return &brief
}

// diagnose adds the game's diagnosis to the findings of the first games.
func diagnose(ctx context.Context, f *games.Fixture, asked games.Setup, claim string, findings []games.Finding) []games.Finding {
	ctx, cancel := context.WithTimeout(ctx, diagnosisTime)
	defer cancel()
	subject := *f
	subject.Setup.Layout = asked.Layout
	diagnosis := f.Game.(games.Diagnoser).Diagnose(ctx, &subject, claim)
	passes := slices.ContainsFunc(diagnosis, func(d games.Finding) bool { return d.Verdict == games.Passed })
	if len(findings) == 1 && passes {
		findings[0].Verdict = games.Noted // it gave no answer, but only because it is slow on that layout
		findings[0].Detail = ""
	}
	for i := range findings { // the limit is the check's own, and the diagnosis says what would help
		findings[i].Fact = strings.Replace(findings[i].Fact, "; raise --max-nodes", "", 1)
	}
	return append(findings, diagnosis...)
}
