package info8006

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

var (
	// pacmanClass matches the class PacmanAgent, as far as the next statement that is not indented.
	pacmanClass   = regexp.MustCompile(`(?ms)^class\s+PacmanAgent\b.*?(?:^(?:class|def|if)\b|\z)`)
	constructor   = regexp.MustCompile(`^def\s+__init__\s*\(([^)]*)\)`)
	updateBeliefs = regexp.MustCompile(`(?m)^\s+def\s+update_belief_state\s*\(([^)]*)\)`)
	filterOf2022  = regexp.MustCompile(`(?m)^\s+def\s+(transition|observation)_matrix\s*\(`)
	filterOf2018  = regexp.MustCompile(`(?m)^\s+def\s+updateAndGetBeliefStates\s*\(`)
	firstMember   = regexp.MustCompile(`(?m)^([ \t]+)(?:def|class)\s`)
)

// parameters returns the parameters in a method's signature, without self.
func parameters(signature string) []string {
	names := xslices.Map(strings.Split(signature, ","), strings.TrimSpace)
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	return names[min(1, len(names)):]
}

// constructorOf returns the parameters of PacmanAgent's own __init__, if it has one.
func constructorOf(source string) (names []string, found bool) {
	class := pacmanClass.FindString(source)
	member := firstMember.FindStringSubmatch(class)
	if member == nil {
		return nil, false
	}
	for _, statement := range strings.Split(class, "\n"+member[1]) { // a nested class's methods are indented further
		if match := constructor.FindStringSubmatch(statement); match != nil {
			return parameters(match[1]), true
		}
	}
	return nil, false
}

// editionOfSource returns the earliest edition whose engine could run an agent's file,
// or 0 if every engine could.
func editionOfSource(source string) rules.Edition {
	if beliefClass.MatchString(source) {
		update := updateBeliefs.FindStringSubmatch(source)
		switch {
		case filterOf2018.MatchString(source):
			return rules.Edition2018
		case update != nil && len(parameters(update[1])) < 3:
			return rules.Edition2019
		case update != nil:
			return rules.Edition2020
		case filterOf2022.MatchString(source):
			return rules.Edition2022
		}
		return 0
	}
	names, found := constructorOf(source)
	switch {
	case found && len(names) == 0:
		return rules.Edition2022
	case found && !strings.ContainsAny(names[0], "=*"):
		return rules.Edition2018
	}
	return 0
}

// editionVotes lists the agents that point to each edition.
type editionVotes map[rules.Edition][]string

func (b editionVotes) add(e rules.Edition, agent string) {
	if e != 0 {
		b[e] = append(b[e], agent)
	}
}

// majority returns the edition of more than half of the agents, or 0 if there is none.
func (b editionVotes) majority() rules.Edition {
	total := 0
	for _, agents := range b {
		total += len(agents)
	}
	for e, agents := range b {
		if 2*len(agents) > total {
			return e
		}
	}
	return 0
}

// examples names one agent of each edition.
func (b editionVotes) examples() string {
	var parts []string
	for _, e := range slices.Sorted(maps.Keys(b)) {
		part := b[e][0]
		if more := len(b[e]) - 1; more > 0 {
			part += fmt.Sprintf(" and %d more", more)
		}
		parts = append(parts, part+" for "+rules.EditionYears[e])
	}
	return strings.Join(parts, ", ")
}

// FindEdition is as for games.EditionFinder. It goes by the course's folders beside the agents,
// else by the working directory, else by the agents' signatures, and is otherwise 2018.
func FindEdition(info games.Info, agents []string) (years, warning string, err error) {
	byFolder := editionVotes{}
	bySource := editionVotes{}
	for _, spec := range agents {
		agent, _, _ := info.Agent(spec) // Prepare reports a bad one
		if agent.Program == nil || agent.Program.Path == "" {
			continue
		}
		signature := editionOfSource(ReadText(agent.Program.Path))
		bySource.add(signature, spec)
		byFolder.add(readCourseFolder(filepath.Dir(agent.Program.Path)).editionFor(signature), spec)
	}
	deciding := byFolder
	if len(byFolder) == 0 {
		if here := readCourseFolder(".").editionFor(bySource.majority()); here != 0 {
			return rules.EditionYears[here], "", nil
		}
		deciding = bySource
	} else if byFolder.majority() == 0 {
		return "", "", input.Errorf("the agents lie in folders of different editions of the course (%s), and must play by the same rules; choose with --edition YEAR",
			byFolder.examples())
	}
	years = rules.EditionYears[max(deciding.majority(), rules.Edition2018)]
	if len(deciding) > 1 {
		warning = fmt.Sprintf("the agents were written for different editions of the course (%s); all play by the rules of %s, unless --edition says otherwise",
			deciding.examples(), years)
	}
	return years, warning, nil
}

// editionFor returns the folder's edition, narrowed by an agent's signature where the folder leaves it open.
func (f courseFolder) editionFor(signature rules.Edition) rules.Edition {
	if f.undated {
		return max(f.edition, signature)
	}
	return f.edition
}
