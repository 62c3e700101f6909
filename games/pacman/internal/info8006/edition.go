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

// courseModule is the package that holds the course's engine.
const courseModule = "pacman_module"

// project is one of the course's assignments. From 2019 each has a folder of its own.
type project int

const (
	unknownProject project = iota
	searchProject
	ghostProject
	filterProject
)

// courseFolder is what a folder that the course handed out tells of itself.
type courseFolder struct {
	edition rules.Edition // 0 if it is no such folder
	project project
	undated bool // it is of 2020 or later, and has no run.py to tell more
}

var (
	capsuleCharge = regexp.MustCompile(`(?mi)^[^#\n]*score\w*\s*(-=\s*5|\+=\s*-\s*5)\b`)
	ghostFlag     = regexp.MustCompile(`["']--ghost(agent)?["']`)
	// The run.py of 2019 to 2021 leaves its totals in a file.
	totalsFile = regexp.MustCompile(`open\(\s*["']temp["']`)
)

// ReadText returns a file's text, or "" if there is no such text file.
func ReadText(path ...string) string {
	text, _ := input.ReadFile(filepath.Join(path...), input.MaxSize)
	return text
}

// readCourseFolder tells the edition and the project from the course's own files in a folder.
func readCourseFolder(folder string) courseFolder {
	if !input.IsFolder(filepath.Join(folder, courseModule)) {
		return courseFolder{}
	}
	run := ReadText(folder, "run.py")
	engine := ReadText(folder, courseModule, "pacman.py")
	found := courseFolder{project: projectOf(run)}
	switch {
	case strings.Contains(run, "--nographics"):
		found.edition = rules.Edition2022
	case capsuleCharge.MatchString(engine):
		found.edition = rules.Edition2020
	case !strings.Contains(engine, "scoreChange"): // the engine is not there, so its mazes must tell
		holdsCapsule := func(maze string) bool { return strings.Contains(ReadText(folder, LayoutFolder, maze), "o") }
		if slices.ContainsFunc([]string{"small.lay", "medium.lay", "large.lay"}, holdsCapsule) {
			found.edition = rules.Edition2020
		}
	case totalsFile.MatchString(run), strings.Contains(engine, "def getGhostDirection("):
		found.edition = rules.Edition2019
	default:
		found.edition = rules.Edition2018
	}
	found.undated = run == "" && found.edition == rules.Edition2020
	return found
}

// projectOf tells a project by its run.py. Before 2022 one script served search and ghosts alike.
func projectOf(run string) project {
	switch {
	case strings.Contains(run, "edibleGhosts"):
		return filterProject
	case !strings.Contains(run, "--nographics"):
		return unknownProject
	case ghostFlag.MatchString(run):
		return ghostProject
	}
	return searchProject
}

// courseFolderOf returns the course's folder that an agent's file lies in, or else the working
// directory if that is one. The path of a built-in agent is empty.
func courseFolderOf(path string) courseFolder {
	if path != "" {
		if beside := readCourseFolder(filepath.Dir(path)); beside.edition != 0 {
			return beside
		}
	}
	return readCourseFolder(".")
}
