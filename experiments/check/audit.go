package check

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

const (
	// auditTime is how long a heuristic is asked, unless the setup has a time limit.
	auditTime       = 10 * time.Second
	heuristicOption = "heuristic"
)

// searcher returns the game's A*, or else its own choice of a search.
func searcher(info games.Info) (games.AgentInfo, error) {
	if agent, _, err := info.Agent("astar"); err == nil {
		return agent, nil
	}
	search, err := info.Lens(lens.Search)
	if err != nil {
		return games.AgentInfo{}, input.Errorf("%s has no search, and so no heuristic to audit", info.Name)
	}
	agent, _, err := info.Agent(search.Agent)
	return agent, err
}

// Heuristics lists the built-in heuristics that a game lets one choose from, its default first.
func Heuristics(info games.Info) []string {
	agent, _ := searcher(info)
	for _, o := range agent.Options {
		if o.Name == heuristicOption {
			return append([]string{o.Default}, slices.DeleteFunc(slices.Clone(o.Choices), func(c string) bool { return c == o.Default })...)
		}
	}
	return nil
}

func (r *Report) audit(ctx context.Context, game games.Game, q Request) error {
	info, s := game.Info(), q.Setup
	agent, err := searcher(info)
	if err != nil {
		return err
	}
	function, err := findFunction(q.Heuristic)
	if err != nil {
		return err
	}
	r.Audit = &games.Audit{Heuristic: q.Heuristic, Seed: s.Seed, Patience: cmp.Or(s.TimeLimit, auditTime)}
	s.Agents, s.Lens, s.TimeLimit = []string{agent.Name}, lens.Search, 0
	switch names := Heuristics(info); {
	case function != nil:
		s.Layout = besideFunction(game, s, q.Heuristic[:len(q.Heuristic)-len(function.Settings)-1])
	case names != nil:
		r.Audit.Heuristic = cmp.Or(q.Heuristic, names[0])
		s.Agents[0] += ":" + heuristicOption + "=" + r.Audit.Heuristic
	case q.Heuristic != "":
		return input.Errorf("%s has only one heuristic; leave --heuristic out", info.Name)
	}
	f, err := games.Prepare(game, s)
	if err != nil {
		return err
	}
	r.Layout, r.Source = f.Layout.Name, f.Layout.Source
	if auditor, audits := f.Rules.(games.FunctionAuditor); function == nil {
		err = f.Audit(ctx, r.Audit)
	} else if audits {
		err = auditor.AuditFunction(ctx, *function, r.Audit)
	} else {
		err = input.Errorf("%s can audit only its built-in heuristics; see `frontier list %[1]s`", info.Name)
	}
	for _, finding := range r.Audit.Findings {
		if finding.Board = sketch(finding.Scene); function == nil && finding.Verdict == games.Faulty {
			finding.Command, finding.Fixture = f.Command("step"), f
		}
		r.Findings = append(r.Findings, finding)
	}
	return err
}

// besideFunction returns the layout that an agent in a function's file would get by the
// name that the setup comes to, which may be the course's own beside that file.
func besideFunction(game games.Game, s games.Setup, file string) string {
	usual, err := games.Prepare(game, s)
	if err == nil {
		s.Layout = usual.Setup.Layout
	}
	s.Agents = []string{file}
	if layout, err := game.Layout(s); err == nil && layout.OnDisk() {
		return layout.Source
	}
	return s.Layout
}

// findFunction reads FILE.py:NAME, and returns nil for the name of a built-in heuristic.
func findFunction(spec string) (*games.Program, error) {
	if !strings.Contains(strings.ToLower(spec), ".py") {
		return nil, nil
	}
	colon := strings.LastIndex(spec, ":")
	if colon < 0 || colon == len(spec)-1 || !strings.EqualFold(filepath.Ext(spec[:colon]), ".py") {
		return nil, input.Errorf("name the file and the function, as in --heuristic astar.py:heuristic, not %s", spec)
	}
	if file, err := os.Stat(spec[:colon]); err != nil || file.IsDir() {
		return nil, input.At(spec[:colon], 0, "there is no such file")
	}
	path, err := filepath.Abs(spec[:colon])
	return &games.Program{Path: path, Settings: spec[colon+1:]}, err
}
