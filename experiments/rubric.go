package experiments

import (
	"embed"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// Rubric says how an assignment is marked. Package grading applies it.
type Rubric struct {
	Name, Title, Game, Edition string
	// Files are those that are due. Without any, it is each student's one agent.
	Files []string
	// Samples are patterns of the names that are never a student's agent.
	Samples []string
	// Public are the layouts' files that students may see. They may also see the built-in layouts.
	Public []string
	// Autograder is the teacher's own copy of the course's project.
	Autograder string
	Criteria   []Criterion

	// Text is the rubric as it was written, and Path its file. That is empty for a built-in one.
	Text, Path string

	file string // what an error calls it
}

// UsesAutograder reports whether the marks come from a course's own tests.
func (r Rubric) UsesAutograder() bool {
	return slices.ContainsFunc(r.Criteria, func(c Criterion) bool { return c.Measure == ByAutograder })
}

// Measure is what a criterion marks.
type Measure string

// The measures.
const (
	ByCheck      Measure = "check"
	ByScore      Measure = "score"
	BySteps      Measure = "steps"
	ByNodes      Measure = "nodes"
	ByTime       Measure = "time"
	ByWins       Measure = "wins"
	ByAutograder Measure = "autograder"
)

// Criterion is one column of the grade sheet.
type Criterion struct {
	Name    string
	Measure Measure
	Weight  float64 // its points
	File    string  // one of the rubric's Files, or empty if it has none
	// Cases are the games that it is marked on. They have no agents.
	Cases Spec
	// Reference is an agent to compare with. A score or a number of steps earns all if it is as good
	// as that agent's, and nothing once it is worse by Within. For nodes and time, Full and Zero are multiples of its.
	Reference string
	Within    float64
	// Full and Zero are the values that earn all the points and none, by the layout's name, or by "" for any layout.
	Full, Zero map[string]float64
	// Needs names an earlier criterion. A case earns nothing unless it has earned all in that one.
	Needs string
	// Checks are those of `frontier check` that must pass. Without any, none may find a fault.
	Checks []string
	// Questions are the autograder's. Without any, it is all of them.
	Questions []string

	line int // of its heading
}

// PlaysGames reports whether the criterion is marked on its Cases.
func (c Criterion) PlaysGames() bool { return c.Measure != ByCheck && c.Measure != ByAutograder }

// Refuse returns an error that points at one of the rubric's criteria.
func (r Rubric) Refuse(c Criterion, format string, args ...any) error {
	return input.At(r.file, c.line, "criterion %q: %s", c.Name, fmt.Sprintf(format, args...))
}

// A built-in rubric's file is NAME.toml or, where the assignment has changed, NAME.FIRST-LAST.toml with the years.
//
//go:embed rubrics/*.toml
var rubricFiles embed.FS

// RubricNames lists the built-in rubrics.
func RubricNames() (names []string) {
	entries, _ := rubricFiles.ReadDir("rubrics") // embedded, so it is there
	for _, entry := range entries {
		name, _, _ := strings.Cut(entry.Name(), ".")
		names = append(names, name)
	}
	return slices.Compact(names)
}

var editionLine = regexp.MustCompile(`(?m)^edition = .*$`)

// FindRubric returns the built-in rubric of a name, or else reads the file at that path. The edition
// may be empty. A built-in rubric is then the latest year's.
func FindRubric(ref, edition string) (Rubric, error) {
	name, prefixed := strings.CutPrefix(ref, layouts.BuiltInPrefix)
	name = strings.ToLower(name)
	switch {
	case slices.Contains(RubricNames(), name):
		return builtInRubric(name, edition)
	case prefixed || !input.Exists(ref) && !looksLikePath(ref) && !input.IsFile(ref+".toml"):
		return Rubric{}, input.Unknown("rubric", ref, RubricNames())
	case !input.Exists(ref) && input.IsFile(ref+".toml"):
		ref += ".toml"
	}
	text, err := input.ReadFile(ref, input.MaxSize)
	if err != nil {
		return Rubric{}, err
	}
	r, err := parseRubric(ref, text)
	r.Path = ref
	if edition != "" {
		r.Edition = edition
	}
	return r, err
}

func builtInRubric(name, edition string) (Rubric, error) {
	entries, _ := rubricFiles.ReadDir("rubrics") // embedded, so it is there
	year, _, _ := strings.Cut(edition, "-")
	var known []string
	for _, entry := range slices.Backward(entries) {
		own, years, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".toml"), ".")
		first, last, _ := strings.Cut(years, "-")
		if own != name {
			continue
		}
		if edition != "" && (year < first || year > last) {
			known = append(known, years)
			continue
		}
		data, _ := rubricFiles.ReadFile("rubrics/" + entry.Name())
		text := string(data)
		if edition != "" {
			text = editionLine.ReplaceAllLiteralString(text, fmt.Sprintf("edition = %q", edition))
		}
		return parseRubric(name+".toml", text)
	}
	if slices.Contains(known, "") {
		return Rubric{}, input.Errorf("%s is the same in every year; leave --edition out", name)
	}
	slices.Reverse(known)
	return Rubric{}, input.Errorf("%s has no edition of %s, only of %s", name, edition, strings.Join(known, ", "))
}

func rubricName(file string) string {
	return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
}
