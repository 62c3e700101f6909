// Package check examines a student's agent, and audits a heuristic. What holds for every
// game is checked here; a [games.Diagnoser] or a [games.Examiner] adds its own.
package check

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	reportFormat = 1
	// mostTime is what the first games of an agent share, unless it was asked for a number of steps.
	mostTime = 16 * time.Second
	// A game is cut short at this, unless the setup has a limit of its own.
	mostSteps = 500
)

// Request says what to check: the setup's first agent, a heuristic, or both. With
// neither, it is the heuristic of the game's own search.
type Request struct {
	Setup     games.Setup
	As        string // what the agent claims to be; if empty, its name tells
	Heuristic string // a built-in name, or FILE.py:NAME
	// SecondHeuristic, if set, is audited too, and compared with the first.
	SecondHeuristic string
}

// Report is what a check found.
type Report struct {
	Format   int             `json:"format"`
	Game     string          `json:"game"`
	Edition  string          `json:"edition,omitempty"`
	Agent    string          `json:"agent,omitempty"`
	As       string          `json:"as,omitempty"`
	Layout   string          `json:"layout"`
	Source   string          `json:"layout_source"`
	Seed     int64           `json:"seed"`
	Faults   int             `json:"faults"` // the findings that are faults
	Seconds  float64         `json:"seconds"`
	Findings []games.Finding `json:"findings"`
	Audit    *games.Audit    `json:"audit,omitempty"`

	SecondAudit *games.Audit `json:"second_audit,omitempty"`
	Dominance   *Dominance   `json:"dominance,omitempty"`
}

// Run makes a check. What is wrong with the agent is a finding; what is wrong with the
// request comes back as an *input.Error.
func Run(ctx context.Context, game games.Game, q Request) (*Report, error) {
	r := &Report{Format: reportFormat, Game: game.Info().Name, Seed: q.Setup.Seed}
	began := time.Now()
	hasAgent := len(q.Setup.Agents) > 0
	if !hasAgent && q.As != "" {
		return nil, input.Errorf("--as says what an agent claims to be; name the agent too")
	}
	if q.Heuristic != "" || !hasAgent {
		if err := r.audit(ctx, game, q); err != nil {
			return nil, err
		}
	}
	if hasAgent {
		if err := r.checkAgent(ctx, game, q); err != nil {
			return nil, err
		}
	}
	r.Faults = xslices.Count(r.Findings, games.Finding.IsFault)
	r.Seconds = time.Since(began).Seconds()
	return r, ctx.Err()
}

func (r *Report) checkAgent(ctx context.Context, game games.Game, q Request) error {
	info := game.Info()
	s := q.Setup
	agent, _, err := info.Agent(s.Agents[0])
	if err != nil {
		return err
	}
	for _, spec := range s.Agents {
		if other, _, _ := info.Agent(spec); other.Name == games.Human {
			return input.Errorf("a person cannot take part in a check; name a file, a command or a built-in agent")
		}
	}
	if r.As, err = claimedAlgorithm(game, agent, q.As); err != nil {
		return err
	}
	if claimed, _, err := info.Agent(r.As); err == nil && agent.Program != nil {
		s.Lens = claimed.Lens
	}
	_, diagnoses := game.(games.Diagnoser)
	f, err := games.Prepare(game, s)
	if err != nil {
		return err
	}
	r.Agent = f.Setup.Agents[0]
	r.Layout = f.Layout.Name
	r.Source = f.Layout.Source
	r.Edition = f.Edition()
	limits := playLimits{steps: min(mostSteps, f.Setup.MaxSteps), timeout: mostTime / 3}
	if diagnoses {
		limits.timeout = mostTime / 5
	}
	if s.MaxSteps > 0 || isPuzzle(f) { // a solution may have any length, and take all the time that its course allows
		limits.steps = f.Setup.MaxSteps
		limits.timeout = 0
		limits.asked = s.MaxSteps > 0
	}
	findings, loads, err := checkPlay(ctx, beforeDiagnosis(f, s), limits)
	if err != nil {
		return err
	}
	if diagnoses && loads {
		findings = diagnose(ctx, f, s, r.As, findings)
	}
	if examiner, examines := f.Rules.(games.Examiner); examines && loads {
		findings = append(findings, examiner.Examine(ctx, f)...)
	}
	for _, warning := range slices.Concat(f.Warnings(), f.Unused()) {
		findings = append(findings, games.Finding{Check: "setup", Verdict: games.Noted, Fact: "Warning: " + warning + "."})
	}
	r.Findings = append(findings, r.Findings...)
	return nil
}

// claimedAlgorithm returns what an agent is taken for, or "" if nothing says.
func claimedAlgorithm(game games.Game, agent games.AgentInfo, as string) (string, error) {
	var claims []string
	if diagnoser, ok := game.(games.Diagnoser); ok {
		claims = diagnoser.Claims()
	}
	as = strings.ToLower(as)
	switch {
	case as == "" && agent.Lens == lens.Belief:
		return "", nil
	case as == "":
		return claimIn(agent, claims), nil
	case claims == nil:
		return "", input.Errorf("%s has no reference to hold a claim against; leave --as out", game.Info().Name)
	case !slices.Contains(claims, as):
		return "", input.Unknown("claim", as, claims)
	case agent.Lens == lens.Belief:
		return "", input.Errorf("%s keeps a belief, and is checked as a filter; leave --as out", agent.Name)
	}
	return as, nil
}

var notLetters = regexp.MustCompile(`[^a-z]+`)

// claimIn finds a claim in an agent's name: as whole words if it can, so that graph_minimax is no hminimax.
func claimIn(agent games.AgentInfo, claims []string) string {
	name := agent.Name
	if p := agent.Program; p != nil && p.Path != "" {
		name = strings.TrimSuffix(filepath.Base(p.Path), filepath.Ext(p.Path))
	} else if p != nil {
		name = filepath.Base(p.Command[len(p.Command)-1])
	}
	name = notLetters.ReplaceAllString(strings.ToLower(name), " ")
	for _, edge := range []string{`\b`, ""} {
		for _, c := range claims {
			if regexp.MustCompile(edge + strings.Join(strings.Split(c, ""), " ?")).MatchString(name) {
				return c
			}
		}
	}
	return ""
}

const (
	// diagnosisTime is when a diagnosis is stopped, on an idle machine. Only a slow agent takes that long.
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
	ctx, cancel := context.WithTimeout(ctx, games.Stretch(diagnosisTime))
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

// Folder checks a student's folder that has its course's own engine and tests; see [games.FolderChecker].
// The report's Agent is the path, and its As is the project.
func Folder(ctx context.Context, game games.Game, path string, timeLimit time.Duration) (*Report, error) {
	folders, checksFolders := game.(games.FolderChecker)
	if !checksFolders {
		return nil, input.Errorf("%s has no course whose folders can be checked; name an agent", game.Info().Name)
	}
	began := time.Now()
	findings, err := folders.CheckFolder(ctx, path, timeLimit)
	if err != nil {
		return nil, err
	}
	return &Report{
		Format: reportFormat, Game: game.Info().Name, Agent: path, As: folders.FolderProject(path),
		Findings: findings, Faults: xslices.Count(findings, games.Finding.IsFault), Seconds: time.Since(began).Seconds(),
	}, nil
}

// unfinished counts the checks of a folder that were begun and gave no verdict.
func (r *Report) unfinished() int {
	return xslices.Count(r.Findings, func(f games.Finding) bool { return f.Cause == games.OutOfTime || f.Cause == games.NoAnswer })
}
