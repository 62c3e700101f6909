package experiments

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// Submission is an agent that is not built in.
type Submission struct {
	Agent   string `json:"agent"` // an absolute path, or a command
	Label   string `json:"label"`
	Student string `json:"student,omitempty"`
	ID      string `json:"id,omitempty"`
	// Files, if set, are copied for each of its games. Identity then stands for it in their keys, in place of its path.
	Files    *roster.Files `json:"files,omitempty"`
	Identity string        `json:"identity,omitempty"`
}

// NewSubmission returns one of a student's agents.
func NewSubmission(s *roster.Student, a roster.Agent) Submission {
	return Submission{Agent: s.Path(a), Label: a.Label, Student: s.Name, ID: s.ID, Files: &s.Files, Identity: s.Identity(a)}
}

func (b *Batch) builtIn(spec string) bool {
	name, _, _ := strings.Cut(spec, ":")
	return slices.ContainsFunc(b.info.Agents, func(a games.AgentInfo) bool { return strings.EqualFold(a.Name, strings.TrimSpace(name)) })
}

// agentPath reports whether an agent is written as a path or a pattern.
func agentPath(spec string) bool {
	name, _, hasOptions := strings.Cut(spec, ":")
	if hasOptions && len(name) > 1 && !looksLikePath(name) { // a command or options, and no drive
		return false
	}
	return hasFolder(spec) || strings.Contains(spec, "*") || strings.HasSuffix(strings.ToLower(spec), ".py") || roster.IsArchive(spec)
}

// expandAgents makes the paths in a list of agents absolute, and returns the list with each
// folder, archive and pattern replaced by the submissions in it.
func (b *Batch) expandAgents(list *[]string) (agents []string, err error) {
	from := b.spec.source
	*list = slices.Clone(*list)
	for i, spec := range *list {
		_, entered := b.submitted[spec]
		if entered || b.builtIn(spec) {
			agents = append(agents, spec)
			continue
		}
		path := spec
		if from.lineOfValue(spec) > 0 && !agentPath(spec) { // a bare name in a spec file
			path = from.beside(spec)
		}
		if input.Exists(path) || agentPath(spec) {
			(*list)[i] = absolute(path)
		}
		found, err := b.expand(path, (*list)[i])
		if err != nil {
			return nil, from.atValue(spec, err)
		}
		agents = append(agents, found...)
	}
	return agents, nil
}

// expand enters what one item of a list stands for. Full is the item with an absolute path, if it has one.
func (b *Batch) expand(path, full string) (agents []string, err error) {
	game, isFolderGame := b.game.(games.FolderGame)
	if isFolderGame {
		return b.expandFolders(game, absolute(path))
	}
	rules := b.rosterRules()
	if filepath.IsAbs(full) && (roster.IsGroup(path) || rules.Course != nil && rules.Course(path) != nil) {
		return b.enterClass(path, rules, func(s Submission) []Submission { return []Submission{s} })
	}
	b.tops[full] = cmp.Or(b.tops[full], absolute(roster.Top(path)))
	b.enter(Submission{Agent: full})
	return []string{full}, nil
}

func (b *Batch) enter(s Submission) {
	_, entered := b.submitted[s.Agent]
	if !entered {
		b.submitted[s.Agent] = len(b.submissions)
		b.submissions = append(b.submissions, s)
	}
}

func (b *Batch) rosterRules() roster.Rules {
	s := games.Setup{}
	if b.spec.GamesPerPair+len(b.spec.Versus)+len(b.spec.Opponents) > 0 {
		s.Agents = []string{b.info.DefaultOpponent}
	}
	if len(b.spec.Layouts) > 0 {
		s.Layout = b.spec.Layouts[0]
	}
	rules := RosterRules(b.game, s)
	rules.Usual = append([][]string{b.spec.Files}, rules.Usual...)
	return rules
}

// RosterRules returns what a game knows of its students' agents, for matches such as the given one. That lists only the opponents.
func RosterRules(game games.Game, match games.Setup) roster.Rules {
	info := game.Info()
	try := func(agent string) error {
		_, err := complete(game, info, games.Setup{Agents: append([]string{agent}, match.Agents...), Layout: match.Layout, Options: map[string]string{}})
		return err
	}
	rules := roster.Rules{Packages: info.Courses == nil}
	if try("") == nil { // otherwise the fault is the batch's own
		rules.Refuse = try
	}
	var definitions []string
	for _, course := range info.Courses {
		if course.Defines != nil {
			definitions = append(definitions, "(?:"+course.Defines.String()+")")
		}
		if rules.Course == nil {
			rules.Course = course.InFolder
		}
		rules.Packages = rules.Packages || course.Packages
		rules.Usual = append(rules.Usual, course.Files)
	}
	if definitions != nil {
		rules.Defines = regexp.MustCompile(strings.Join(definitions, "|"))
	}
	return rules
}

// labelSubmissions names the programs that were named by their paths, and sees that no two agents share a name.
func (b *Batch) labelSubmissions() {
	var paths []string
	for _, s := range b.submissions {
		if s.Label == "" && !strings.HasPrefix(s.Agent, games.ExecPrefix) {
			paths = append(paths, s.Agent)
		}
	}
	labels := roster.Labels(paths, b.tops)
	_, isFolderGame := b.game.(games.FolderGame)
	if isFolderGame && len(paths) == len(b.submissions) && algorithmsOfOneFolder(paths) != nil {
		labels = algorithmsOfOneFolder(paths)
	}
	for i, label := range labels {
		b.submissions[b.submitted[paths[i]]].Label = label
	}
	taken := map[string]bool{}
	for i := range b.submissions {
		s := &b.submissions[i]
		s.Label = cmp.Or(s.Label, s.Agent)
		if b.builtIn(s.Label) { // a package of a built-in agent's name
			s.Label += "/"
		}
		plain := s.Label
		for n := 2; taken[s.Label]; n++ {
			s.Label = fmt.Sprintf("%s (%d)", plain, n)
		}
		taken[s.Label] = true
	}
}

// submission returns nil for a built-in agent.
func (b *Batch) submission(agent string) *Submission {
	i, submitted := b.submitted[agent]
	if !submitted {
		return nil
	}
	return &b.submissions[i]
}

// label returns the name that an agent goes by in the results.
func (b *Batch) label(agent string) string {
	s := b.submission(agent)
	if s == nil {
		return agent
	}
	return s.Label
}

// worthRetrying reports whether a stored run failed for a cause that may have passed, or lacks counts that are now wanted.
// A submission's own failure stands until the submission changes, or retry is asked for.
// A game that could not even start, as without Python, is nobody's own failure.
func (b *Batch) worthRetrying(run *Run, cell int, retry bool) bool {
	agents := b.cells[cell].Asked.Agents
	for seat, p := range run.Players[:min(len(run.Players), len(agents))] {
		submitted := b.submission(agents[seat]) != nil
		if p.Outcome == games.Failed && (!submitted || run.Repeats == 0) || retry && (p.Faults > 0 || unfinished(p)) {
			return true
		}
	}
	return b.lacksCounts(run, cell)
}
