package experiments

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// submission is an agent that is not built in.
type submission struct {
	Agent string `json:"agent"` // an absolute path, or a command
	Label string `json:"label"`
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
	return hasFolder(spec) || strings.Contains(spec, "*") || strings.HasSuffix(strings.ToLower(spec), ".py")
}

// expandAgents makes the paths in a list of agents absolute, and returns the list with each
// folder and pattern replaced by the submissions in it.
func (b *Batch) expandAgents(list *[]string) (agents []string, err error) {
	from := b.spec.source
	*list = slices.Clone(*list)
	game, isFolderGame := b.game.(games.FolderGame)
	if isFolderGame {
		return b.expandFolders(game, *list)
	}
	for i, spec := range *list {
		if b.builtIn(spec) {
			agents = append(agents, spec)
			continue
		}
		path := spec
		if from.lineOfValue(spec) > 0 && !agentPath(spec) { // a bare name in a spec file
			path = from.beside(spec)
		}
		found := []string{spec}
		if input.Exists(path) || agentPath(spec) {
			(*list)[i], found[0] = absolute(path), absolute(path)
			if rules := b.rosterRules(); roster.IsGroup(path) || rules.Course != nil && rules.Course(path) != nil {
				var warnings []string
				if found, warnings, err = roster.Find(path, rules); err != nil {
					return nil, from.atValue(spec, err)
				}
				for n := range found {
					found[n] = absolute(found[n])
				}
				b.warnings = append(b.warnings, warnings...)
			}
		}
		top := absolute(roster.Top(path))
		for _, agent := range found {
			b.tops[agent] = cmp.Or(b.tops[agent], top)
			agents = append(agents, agent)
			b.submissions = append(b.submissions, submission{Agent: agent, Label: agent})
		}
	}
	return agents, nil
}

func (b *Batch) rosterRules() roster.Rules {
	rules := roster.Rules{Refuse: b.refusal, Packages: b.info.Courses == nil}
	var definitions []string
	for _, course := range b.info.Courses {
		if course.Defines != nil {
			definitions = append(definitions, "(?:"+course.Defines.String()+")")
		}
		if rules.Course == nil {
			rules.Course = course.InFolder
		}
		rules.Packages = rules.Packages || course.Packages
	}
	if definitions != nil {
		rules.Defines = regexp.MustCompile(strings.Join(definitions, "|"))
	}
	return rules
}

// refusal returns why the game would not seat a file in this batch, such as a solver of
// its puzzle in a tournament. It is nil if the fault is the batch's own.
func (b *Batch) refusal(path string) error {
	try := func(agent string) error {
		s := games.Setup{Agents: []string{agent}, Options: map[string]string{}}
		if b.spec.GamesPerPair+len(b.spec.Versus)+len(b.spec.Opponents) > 0 {
			s.Agents = append(s.Agents, b.info.DefaultOpponent)
		}
		if len(b.spec.Layouts) > 0 {
			s.Layout = b.spec.Layouts[0]
		}
		_, err := b.complete(s)
		return err
	}
	if err := try(path); err != nil && try("") == nil {
		return err
	}
	return nil
}

// labelSubmissions names the files by their students' folders, and so that no two agents share a name.
func (b *Batch) labelSubmissions() {
	b.submissions = unique(b.submissions)
	b.labels = map[string]string{}
	var paths []string
	for _, s := range b.submissions {
		if !strings.HasPrefix(s.Agent, games.ExecPrefix) {
			paths = append(paths, s.Agent)
		}
	}
	labels := roster.Labels(paths, b.tops)
	_, isFolderGame := b.game.(games.FolderGame)
	if isFolderGame && algorithmsOfOneFolder(paths) != nil {
		labels = algorithmsOfOneFolder(paths)
	}
	for i, label := range labels {
		b.labels[paths[i]] = label
		if b.builtIn(label) { // a package of a built-in agent's name
			b.labels[paths[i]] += "/"
		}
	}
	for i, s := range b.submissions {
		if b.labels[s.Agent] == "" {
			b.labels[s.Agent] = s.Agent
		}
		b.submissions[i].Label = b.labels[s.Agent]
	}
}

// label returns the name that an agent goes by in the results.
func (b *Batch) label(agent string) string {
	if label, submitted := b.labels[agent]; submitted {
		return label
	}
	return agent
}

// worthRetrying reports whether a stored run failed for a cause that may have passed, or lacks counts that are now wanted.
// A submission's own failure stands until the submission changes, or retry is asked for.
// A game that could not even start, as without Python, is nobody's own failure.
func (b *Batch) worthRetrying(run *Run, cell int, retry bool) bool {
	agents := b.cells[cell].Asked.Agents
	for seat, p := range run.Players[:min(len(run.Players), len(agents))] {
		submitted := b.labels[agents[seat]] != ""
		if p.Outcome == games.Failed && (!submitted || run.Repeats == 0) || retry && (p.Faults > 0 || unfinished(p)) {
			return true
		}
	}
	return b.lacksCounts(run, cell)
}
