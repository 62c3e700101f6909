// Package roster reads a class's submissions as the course site hands them out: who handed in, and
// which file is each one's agent. It never guesses, and the teacher's roster.csv overrules it.
package roster

import (
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Rules are what a game and an assignment know of the agents. Each may be left out.
type Rules struct {
	Course   func(folder string) []string // the files that the course would load from a folder
	Refuse   func(path string) error      // why a program cannot play in this batch
	Defines  *regexp.Regexp               // matches an agent's source
	Packages bool                         // a package may be an agent
	// IsProject, if set, makes the agents whole folders: those of which it holds.
	IsProject func(folder string) bool

	// Due names the files that every student owes. No other is entered.
	Due []string
	// Usual has lists of the names that the course gives its files. Without Due, all that a student
	// has of the first list are entered, or else of the second.
	Usual [][]string
	// Samples are patterns of the names that are never a student's agent.
	Samples []string
	// Independent makes what is found for a student the same in any class, so no sample is known by its copies.
	Independent bool
	// Single says that there is one submission, and no class.
	Single bool
	// Ignore lists the absolute paths that are the teacher's own.
	Ignore []string
}

func (r Rules) course(folder string) []string {
	if r.Course == nil {
		return nil
	}
	return r.Course(folder)
}

// slots returns what is due, or one empty name if that is any agent.
func (r Rules) slots() []string {
	if r.Due == nil {
		return []string{""}
	}
	return r.Due
}

// Class is the students of one experiment.
type Class struct {
	Students []*Student
	Warnings []string

	home  string
	store store
	file  *file // nil until the first group is added
	isOwn bool  // all its groups are one person's folders

	sources []Source // of the groups that are a class's
}

// New returns an empty class, whose roster and unpacked submissions are kept in the folder home.
func New(home string) *Class {
	home = absolute(home)
	return &Class{home: home, store: store{folder: filepath.Join(home, storeFolder)}, isOwn: true}
}

// IsOwn reports whether the class is no more than one person's folder of agents. It then has no roster.
func (c *Class) IsOwn() bool { return c.isOwn }

// Add adds the students of a folder, an archive or a pattern, in the order of their entries' names, and returns them.
func (c *Class) Add(ref string, r Rules) ([]*Student, error) {
	d, err := c.open(ref, r)
	if err != nil {
		return nil, err
	}
	students := studentsIn(d.entries)
	if d.single != nil {
		students = []*Student{d.single}
	}
	err = c.gather(students, d, r)
	if err != nil {
		return nil, err
	}
	_ = inParallel(students, func(s *Student) error {
		s.choose(r, d.pattern)
		return nil
	})
	if !r.Independent {
		samples := dropSamples(students, r)
		if samples != nil {
			c.Warnings = append(c.Warnings, "taken for the course's samples, as many students have the same: "+strings.Join(samples, ", "))
		}
	}
	for _, s := range students {
		s.settle(r)
	}
	students = withoutLooseExtras(students, d, r)
	if len(students) == 0 {
		return nil, input.Errorf("there are no Python files, packages or archives in %s", ref)
	}
	c.isOwn = c.isOwn && d.isOwn
	c.keepKeysApart(students, ref)
	c.Students = append(c.Students, students...)
	if !d.isOwn && d.single == nil {
		c.sources = append(c.sources, d.source)
	}
	if !d.isOwn {
		err = c.applyRoster(students, r)
	}
	c.label()
	return students, err
}

// gather finds every student's files.
func (c *Class) gather(students []*Student, d download, r Rules) error {
	if d.single != nil && d.single.isLoose {
		d.folder = filepath.Dir(d.folder)
	}
	beside := newNeighbours(d.folder, c.entriesOf(d.folder, r))
	beside.mayHideOwn = d.isOwn || d.single != nil
	return inParallel(students, func(s *Student) error {
		name := filepath.Base(s.parts[0].path)
		s.isLoose = s.isLoose && len(s.parts) == 1 && name == cleanName(name) && !strings.HasSuffix(name, refusedMark)
		if !s.isLoose {
			return s.gather(&c.store)
		}
		s.Files = beside.filesOf(name)
		s.names = []string{name}
		_, err := s.Files.scan(mostBytes)
		if err != nil {
			s.refuse(err.Error())
		}
		return nil
	})
}

func inParallel(students []*Student, work func(*Student) error) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range students {
		workers.Go(func() error { return work(s) })
	}
	return workers.Wait()
}

// withoutLooseExtras drops the entries that are no student's: those that define no agent and that a loose
// agent uses and, in one person's folder or the course's own, all that define none. A test of a loose agent is no agent.
func withoutLooseExtras(students []*Student, d download, r Rules) []*Student {
	isAgent := map[string]bool{}
	for _, s := range students {
		isAgent[s.Key] = slices.ContainsFunc(s.Agents, func(a Agent) bool {
			path := s.Path(a)
			return a.Status == Ambiguous || a.Status == Entered && (a.Due != "" && !s.isLoose || r.defines(path) || slices.Contains(r.course(filepath.Dir(path)), path))
		})
	}
	used := map[string]bool{}
	for _, s := range students {
		for _, name := range s.Files.Only {
			used[name] = used[name] || s.isLoose && name != s.Key
		}
	}
	isCourses := r.course(d.folder) != nil
	return xslices.Filter(students, func(s *Student) bool {
		if isAgent[s.Key] || s.fromSite || d.single != nil {
			return true
		}
		tested := slices.IndexFunc(s.Files.Only, func(name string) bool { return isAgent[name] })
		if s.isLoose && tested >= 0 {
			s.leaveOut(r, NoAgent, "it defines no agent, and imports "+s.Files.Only[tested])
		}
		isOwnAgent := s.isLoose && s.Status() == Entered && named([]string{s.Key}, s.Agents[0].Due) != nil
		isExtra := d.isOwn && !isOwnAgent || isCourses && (s.isLoose && isPython(s.top()) || filepath.Base(s.top()) == "ais")
		return !used[s.Key] && !isExtra
	})
}

// keepKeysApart adds its group's name to a student who has the key of one in an earlier group.
func (c *Class) keepKeysApart(students []*Student, ref string) {
	taken := map[string]bool{}
	for _, s := range c.Students {
		taken[s.Key] = true
	}
	for _, s := range students {
		for taken[s.Key] {
			s.Key += " (" + filepath.Base(Top(absolute(ref))) + ")"
		}
	}
}

// label names every agent after its student, with as much more as tells namesakes apart.
func (c *Class) label() {
	bases := map[string]map[string]bool{} // of the submissions that go by each name
	add := func(name string, s *Student) {
		if bases[name] == nil {
			bases[name] = map[string]bool{}
		}
		bases[name][s.top()] = true
	}
	withID := func(s *Student) string { return s.Name + " (" + s.ID + ")" }
	for _, s := range c.Students {
		add(s.Name, s)
		add(withID(s), s)
	}
	for _, s := range c.Students {
		switch {
		case len(bases[s.Name]) == 1:
			s.label(s.Name)
		case s.ID != "" && len(bases[withID(s)]) == 1:
			s.label(withID(s))
		default:
			s.label(s.Key)
		}
	}
}
