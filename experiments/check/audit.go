package check

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	// auditTime is how long a heuristic is asked, unless the setup has a time limit.
	auditTime       = 10 * time.Second
	heuristicOption = "heuristic"
	// callCheck is the check on the calls of a student's function.
	callCheck = "evaluates"
	// costsCheck is the check on the costs against which a student's function is held.
	costsCheck = "costs"
)

// searchAgent returns the game's A*, or else its own choice of a search.
func searchAgent(info games.Info) (games.AgentInfo, error) {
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
	agent, _ := searchAgent(info)
	o, found := xslices.Find(agent.Options, func(o games.Option) bool { return o.Name == heuristicOption })
	if !found {
		return nil
	}
	return xslices.Unique(append([]string{o.Default}, o.Choices...))
}

// heuristic is one that was asked for.
type heuristic struct {
	name     string
	function *games.Program // nil for a built-in one
	file     string         // of the function, as it was typed
}

// audit audits the request's heuristics, both on one layout and under one edition, and compares them if there are two.
func (r *Report) audit(ctx context.Context, game games.Game, q Request) error {
	names := []string{q.Heuristic}
	if q.SecondHeuristic != "" {
		names = append(names, q.SecondHeuristic)
	}
	var asked []heuristic
	var files []string
	for _, name := range names {
		function, err := findFunction(name)
		if err != nil {
			return err
		}
		h := heuristic{name: name, function: function}
		if function != nil {
			h.file = strings.TrimSuffix(name, ":"+function.Settings)
			files = append(files, h.file)
		}
		asked = append(asked, h)
	}
	agent, err := searchAgent(game.Info())
	if err != nil {
		return err
	}
	s := q.Setup
	s.Agents = []string{agent.Name}
	s.Lens = lens.Search
	s.TimeLimit = 0
	pointers := slices.Concat(q.Setup.Agents, files) // to an edition
	finder, hasEditions := game.(games.EditionFinder)
	if hasEditions && len(pointers) > 0 && cmp.Or(s.Options[games.EditionOption], games.AutoEdition) == games.AutoEdition {
		edition, _, err := finder.FindEdition(pointers)
		if err != nil {
			return err
		}
		s = s.With(map[string]string{games.EditionOption: edition})
	}
	if files != nil {
		s.Layout = layoutBesideFunction(game, s, files[0])
	}
	limit := q.Setup.TimeLimit
	if limit == 0 {
		limit = games.Stretch(auditTime)
	}
	audits := [2]*games.Audit{}
	for i, h := range asked {
		audits[i] = &games.Audit{Heuristic: h.name, Seed: s.Seed, TimeLimit: limit}
		findings, err := r.auditOne(ctx, game, s, h, audits[i])
		if err != nil {
			return err
		}
		for _, f := range findings {
			if len(asked) > 1 {
				f.Fact = audits[i].Heuristic + ": " + f.Fact
			}
			r.Findings = append(r.Findings, f)
		}
	}
	r.Audit, r.SecondAudit = audits[0], audits[1]
	if r.SecondAudit != nil {
		r.compare()
	}
	return nil
}

// auditOne fills in the audit of one heuristic, under a setup whose agent is the game's search.
func (r *Report) auditOne(ctx context.Context, game games.Game, s games.Setup, h heuristic, a *games.Audit) ([]games.Finding, error) {
	info := game.Info()
	switch names := Heuristics(info); {
	case h.function != nil:
	case names != nil:
		a.Heuristic = cmp.Or(h.name, names[0])
		s.Agents = []string{s.Agents[0] + ":" + heuristicOption + "=" + a.Heuristic}
	case h.name != "":
		return nil, input.Errorf("%s has only one heuristic; leave --heuristic out", info.Name)
	}
	f, err := games.Prepare(game, s)
	if err != nil {
		return nil, err
	}
	r.Layout = f.Layout.Name
	r.Source = f.Layout.Source
	r.Edition = f.Edition()
	auditor, audits := f.Rules.(games.FunctionAuditor)
	switch {
	case h.function == nil:
		err = f.Audit(ctx, a)
	case audits:
		err = auditor.AuditFunction(ctx, *h.function, a)
	default:
		err = input.Errorf("%s can audit only its built-in heuristics; see `frontier list %[1]s`", info.Name)
	}
	findings := slices.Clone(a.Findings)
	for i := range findings {
		finding := &findings[i]
		finding.Board = boardText(finding.Scene)
		if h.function == nil && finding.IsFault() {
			finding.Command = f.Command("step")
			finding.Fixture = f
		}
	}
	return findings, err
}

// layoutBesideFunction resolves the setup's layout as if the file that holds the function
// were the agent, so that a course's layout beside that file is found.
func layoutBesideFunction(game games.Game, s games.Setup, file string) string {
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
	if !input.IsFile(spec[:colon]) {
		return nil, input.At(spec[:colon], 0, "there is no such file")
	}
	path, err := filepath.Abs(spec[:colon])
	return &games.Program{Path: path, Settings: spec[colon+1:]}, err
}
