package experiments

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// LeftOut is a student who has handed in no agent that could be entered.
type LeftOut struct {
	Student string `json:"student"`
	ID      string `json:"id,omitempty"`
	Status  string `json:"status"` // a word, such as "ambiguous"
	Reason  string `json:"reason"`
}

// WithAgents returns the spec with other agents. Where a student's folder holds several of the course's
// files, those are entered that are named as the spec's own agents were.
func (s Spec) WithAgents(catalog games.Catalog, agents []string) Spec {
	game, err := catalog.Find(s.Game)
	if err == nil && s.Files == nil && slices.ContainsFunc(agents, roster.IsGroup) {
		for _, course := range game.Info().Courses {
			for _, file := range course.Files {
				if slices.ContainsFunc(s.Agents, func(agent string) bool { return isFileOf(agent, file) }) {
					s.Files = append(s.Files, file)
				}
			}
		}
	}
	s.Agents = agents
	return s
}

// isFileOf reports whether a file is named after a built-in agent, as hminimax1.py is after hminimax:depth=2.
func isFileOf(agent, file string) bool {
	name, _, _ := strings.Cut(agent, ":")
	return strings.TrimRight(strings.TrimSuffix(file, ".py"), "0123456789") == name
}

// enterClass enters the students of a folder, an archive or a pattern. Split turns each of their programs into its agents.
func (b *Batch) enterClass(ref string, rules roster.Rules, split func(Submission) []Submission) (agents []string, err error) {
	if b.class == nil {
		b.class = roster.New(b.home)
	}
	students, err := b.class.Add(ref, rules)
	if err != nil {
		return nil, err
	}
	b.classRefs = append(b.classRefs, absolute(ref))
	for _, s := range students {
		for _, a := range s.Agents {
			if a.Status != roster.Entered {
				continue
			}
			for _, entered := range split(NewSubmission(s, a)) {
				b.enter(entered)
				agents = append(agents, entered.Agent)
			}
		}
	}
	if agents == nil {
		return nil, b.nobodyError(ref)
	}
	return agents, nil
}

// nobodyError says why no student of a group can play. It writes the roster, in which the teacher can settle that.
func (b *Batch) nobodyError(ref string) error {
	b.listLeftOut()
	lines := b.warnings
	isUnused := !input.IsFile(filepath.Join(b.home, planFile))
	if !b.homeIsTemporary && b.hasAmbiguous() && (isUnused || input.IsFile(b.class.RosterPath())) {
		_, err := b.class.Save()
		if err != nil {
			return err
		}
	}
	return input.Errorf("no agent is found in %s:\n  %s", ref, strings.Join(lines, "\n  "))
}

func (b *Batch) hasAmbiguous() bool {
	return slices.ContainsFunc(b.leftOut, func(l LeftOut) bool { return l.Status == string(roster.Ambiguous) })
}

// listLeftOut notes every student without an agent, and warns of each.
func (b *Batch) listLeftOut() {
	if b.class == nil {
		return
	}
	b.class.AddAbsent(roster.Rules{})
	b.warnings = append(b.warnings, b.class.Warnings...)
	for _, s := range b.class.Students {
		for _, a := range s.Agents {
			if a.Status != roster.Entered {
				b.leftOut = append(b.leftOut, LeftOut{Student: s.Name, ID: s.ID, Status: string(a.Status), Reason: a.Reason})
			}
			if a.Status != roster.Entered && a.Status != roster.Skipped {
				b.warnings = append(b.warnings, a.Label+" is left out: "+a.Reason)
			}
		}
	}
	if b.hasAmbiguous() && !b.class.IsOwn() {
		b.warnings = append(b.warnings, "to choose a student's agent, write its path in the column \"file\" of "+roster.FileName+" in the results' folder, and run this again")
	}
}

// saveRoster writes the class's roster, if there is a class.
func (b *Batch) saveRoster() (warnings []string, err error) {
	if b.class == nil {
		return nil, nil
	}
	return b.class.Save()
}

// changedSubmissions warns of the submissions that are no longer as they were played.
func changedSubmissions(submissions []Submission) (warnings []string) {
	for _, s := range submissions {
		if s.Files != nil && s.Files.Changed() {
			warnings = append(warnings, s.Label+" has changed since these runs; run the batch again to bring them up to date")
		}
	}
	return warnings
}

// changedSources warns of what has been handed in, replaced or withdrawn since a plan was run. It leaves
// to changedSubmissions the edits to those that were played from where they lie.
func changedSources(p *plan, home string) (warnings []string) {
	const mostNamed = 5
	for _, source := range p.Sources {
		changes := slices.DeleteFunc(source.Changes(home), func(entry string) bool {
			return input.Exists(entry) && slices.ContainsFunc(p.Submissions, func(s Submission) bool { return s.liesIn(entry) })
		})
		if len(changes) == 0 {
			continue
		}
		names := strings.Join(xslices.Map(changes[:min(len(changes), mostNamed)], filepath.Base), ", ")
		if len(changes) > mostNamed {
			names += " and " + text.Count(len(changes)-mostNamed) + " more"
		}
		warnings = append(warnings, "handed in, replaced or removed since these runs: "+names+"; run the batch again to bring them up to date")
	}
	return warnings
}

// liesIn reports whether the agent is the file at a path, or is in the folder there.
func (s Submission) liesIn(path string) bool {
	return s.Agent == path || strings.HasPrefix(s.Agent, path+string(filepath.Separator))
}
