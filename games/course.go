package games

import (
	"encoding/json"
	"io/fs"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/xslices"
)

// Course is one course's interface for students' programs.
type Course struct {
	Name    string // such as "INFO8006"
	Summary string // what the Python file must define
	// Recognises reports whether a program was written for this course. If it is nil, any program was.
	Recognises func(p Program) bool
	// TimeLimit is the rules' limit on one decision, or 0 if they set none.
	TimeLimit time.Duration
	// Lens, if the game can show a program's thinking, says which lens suits it. It is given the
	// path and the text of the program's file, and then of a few files beside it that its import statements name.
	Lens func(sources iter.Seq2[string, string]) lens.Kind

	// InFolder, if the course loads agents from a folder by their names, returns those that it would.
	InFolder func(folder string) []string
	// Files are the names under which the course has agents handed in, if it has such names.
	Files []string
	// Defines matches the source of an agent, and not that of the other files of a submission.
	Defines *regexp.Regexp
	// NamesModules, if set, reports whether the course's own command takes a module's bare name in the working directory.
	NamesModules func() bool
	// Packages says that a Python package may be an agent, and not only a file.
	Packages bool

	// Starter has a folder "starter" with the files that `frontier new` writes. Entry is the agent among them.
	Starter fs.FS
	Entry   string

	// Flags are those of the course's own command that are no options of the game.
	Flags []Flag
	// FlagAliases maps the course's name for a flag, with its dashes, to ours, without.
	FlagAliases map[string]string
}

// Flag is a flag of a course's own command.
type Flag struct {
	Name, Short, Help string
	Switch            bool // it takes no value
	// SameAs, if set, is the flag that this one is another name for, so that only one of them may be given.
	SameAs string
	// Apply is called if the flag was given, after the flags listed before it.
	Apply func(s *Setup, value string) error
	// Bare, if set, is its value when it is given without one.
	Bare string
	// Save, in place of Apply, writes a game as the course does, and returns the file's path. See [Fixture.Save].
	Save func(r *Record, value string) (path string, err error)
	// Collects says that Save adds to a collection of games, so that each should be a new one. Without --seed, the seed is then random.
	Collects bool
}

// Courses lists a game's courses. The first has the starter, and hosts the programs that none recognises.
type Courses []*Course

// For returns the first course that recognises a program. There must be a course.
func (all Courses) For(p Program) *Course {
	found := slices.IndexFunc(all, func(c *Course) bool { return c.Recognises == nil || c.Recognises(p) })
	return all[max(found, 0)]
}

// Summary says what a Python file must define.
func (all Courses) Summary() string {
	return strings.Join(xslices.Map(all, func(c *Course) string { return c.Summary }), ", or ")
}

// Flags returns the flags of all the courses.
func (all Courses) Flags() (flags []Flag) {
	for _, c := range all {
		flags = append(flags, c.Flags...)
	}
	return flags
}

// FlagAliases returns the aliases of all the courses.
func (all Courses) FlagAliases() map[string]string {
	aliases := map[string]string{}
	for _, c := range all {
		maps.Copy(aliases, c.FlagAliases)
	}
	return aliases
}

// NamesModules is [Course.NamesModules] for any of the courses.
func (all Courses) NamesModules() bool {
	return slices.ContainsFunc(all, func(c *Course) bool { return c.NamesModules != nil && c.NamesModules() })
}

// MarshalJSON writes the field "programs" of `frontier list --json`.
func (all Courses) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]string{"summary": all.Summary()})
}
