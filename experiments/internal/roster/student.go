package roster

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Status says in a word whether a student's agent was found.
type Status string

// The statuses.
const (
	Entered   Status = "entered"
	Missing   Status = "missing"   // a file that is due is not there
	NoAgent   Status = "no-agent"  // nothing in the submission can play
	Empty     Status = "empty"     // it holds no file
	Ambiguous Status = "ambiguous" // it holds several agents, and we cannot tell which is meant
	Refused   Status = "refused"   // it cannot be unpacked or copied, or the roster names a file that it lacks
	Skipped   Status = "skipped"   // the roster leaves it out
	Absent    Status = "absent"    // only the roster has this student
)

// NeedsTeacher reports whether the teacher must look before the student can have a mark.
func (s Status) NeedsTeacher() bool { return s == Ambiguous || s == Refused || s == Skipped }

// Student is one submission, and who handed it in.
type Student struct {
	Key      string // as in the download, whatever the roster calls the student
	Name, ID string
	Late     bool
	Files    Files
	// Agents has one for each of the Rules' Due, in their order. Otherwise it has at least one. Each has a File or a Reason.
	Agents []Agent

	parts      []part
	fromSite   bool // Moodle or Canvas has named it
	isLoose    bool // it is one file among the other students'
	isUnpacked bool
	names      []string // of its files
	notes      []string
	refusal    string
	unreadable string   // why one of its archives was not unpacked
	programs   []string // all that it holds
	candidates []string // for its only agent
}

// Agent is a program of a student's, or the lack of one.
type Agent struct {
	Due    string // the name that was asked for, if one was
	File   string // from the Base of the student's Files, with slashes; "." for that folder
	Label  string // its name in results
	Status Status
	Reason string
}

// Path returns the absolute path of one of the student's agents.
func (s *Student) Path(a Agent) string { return filepath.Join(s.Files.Base, a.File) }

// Identity is the same for the same student's same program, wherever it lies.
func (s *Student) Identity(a Agent) string { return s.Key + "/" + a.File + "@" + s.Files.Digest }

// Status is that of the agent that most needs looking at.
func (s *Student) Status() Status {
	status := Entered
	for _, a := range s.Agents {
		if a.Status != Entered && !status.NeedsTeacher() {
			status = a.Status
		}
	}
	return status
}

// Reason explains the Status, and notes what else is odd.
func (s *Student) Reason() string {
	var reasons []string
	for _, a := range s.Agents {
		if a.Reason != "" && !slices.Contains(reasons, a.Reason) {
			reasons = append(reasons, a.Reason)
		}
	}
	if s.Late {
		reasons = append(reasons, "handed in late")
	}
	return strings.Join(append(reasons, s.notes...), "; ")
}

// FileName returns a name for a file of the student's own, without an extension.
func (s *Student) FileName() string {
	if s.ID == "" || s.ID == s.Name {
		return shorten(s.Name)
	}
	return shorten(s.Name) + "_" + shorten(s.ID)
}

func (s *Student) refuse(reason string) { s.refusal = cmp.Or(s.refusal, reason) }

// leaveOut gives all that is due of the student the same status.
func (s *Student) leaveOut(r Rules, status Status, reason string) {
	s.Agents = nil
	for _, due := range r.slots() {
		s.Agents = append(s.Agents, Agent{Due: due, Status: status, Reason: reason})
	}
}

// top is where the student's programs are looked for.
func (s *Student) top() string {
	if s.isLoose {
		return s.parts[0].path
	}
	return s.Files.Base
}

// filesAndFolders returns the sorted paths in the submission, with "." for its own.
func (s *Student) filesAndFolders() []string {
	all := []string{"."}
	for _, name := range s.names {
		for ; name != "."; name = path.Dir(name) {
			all = append(all, name)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (s *Student) entered(due, path string) Agent {
	return Agent{Due: due, File: within(s.Files.Base, path), Status: Entered}
}

// choose finds the student's agents by their names, or else the candidates for the only one. The pattern may be empty.
func (s *Student) choose(r Rules, pattern string) {
	if s.refusal != "" {
		s.leaveOut(r, Refused, s.refusal)
		return
	}
	programs := r.programsIn(s.top())
	if pattern != "" && !s.isLoose {
		programs = s.matching(r, pattern)
	}
	s.programs = programs
	switch {
	case programs == nil && pattern != "" && s.unreadable == "" && slices.ContainsFunc(s.names, hasPythonEnding):
		s.leaveOut(r, Missing, "it has no "+pattern)
	case programs == nil:
		status, reason := s.whyNoProgram(r)
		s.leaveOut(r, status, reason)
	case r.Due != nil:
		for _, due := range r.Due {
			s.Agents = append(s.Agents, s.findDue(r, programs, due))
		}
	case pattern != "" && !strings.ContainsAny(path.Base(pattern), "*?["):
		s.Agents = []Agent{s.findDue(r, programs, "")}
	default:
		s.findUsual(r, programs)
	}
}

func hasPythonEnding(name string) bool { return strings.EqualFold(path.Ext(name), ".py") }

// findDue returns the program that has the name due, or the only one of all if that is empty.
func (s *Student) findDue(r Rules, programs []string, due string) Agent {
	found := named(programs, due)
	if due == "" || s.isLoose && len(r.Due) == 1 { // a loose file has its student's name
		found = programs
	}
	found, refusal := r.dropRefused(withoutSetAside(s.top(), found))
	found = distinct(r.besideTheRest(found, programs))
	switch {
	case len(found) == 1:
		return s.entered(due, found[0])
	case len(found) > 1:
		return s.ambiguous(due, found)
	case refusal != "":
		return Agent{Due: due, Status: NoAgent, Reason: refusal}
	case s.unreadable != "":
		return Agent{Due: due, Status: Refused, Reason: s.unreadable}
	}
	reason := "it has no " + due
	like := slices.IndexFunc(s.names, func(name string) bool {
		return strings.Contains(strings.ToLower(path.Base(name)), strings.ToLower(stem(due))) && named([]string{name}, due) == nil &&
			!slices.ContainsFunc(r.Due, func(other string) bool { return strings.EqualFold(other, path.Base(name)) })
	})
	if like >= 0 {
		reason += ", but has " + s.names[like]
	}
	return Agent{Due: due, Status: Missing, Reason: reason}
}

// besideTheRest returns the first of some files if it alone lies beside all the others that are due, as in a repository of several projects.
func (r Rules) besideTheRest(found, programs []string) []string {
	complete := xslices.Filter(found, func(path string) bool {
		beside := xslices.Filter(programs, func(other string) bool { return filepath.Dir(other) == filepath.Dir(path) })
		return xslices.All(r.Due, func(due string) bool { return named(beside, due) != nil })
	})
	if len(r.Due) > 1 && len(complete) == 1 && depth(complete[0]) == depth(found[0]) && depth(found[len(found)-1]) == depth(found[0]) {
		return complete
	}
	return found
}

// findUsual enters every program that has one of the usual names. Without one, it notes the candidates.
func (s *Student) findUsual(r Rules, programs []string) {
	for _, names := range r.Usual {
		for _, name := range names {
			a := s.findDue(r, programs, name)
			if a.Status == Entered || a.Status == Ambiguous {
				s.Agents = append(s.Agents, a)
			}
		}
		if s.Agents != nil {
			return
		}
	}
	var refusal string
	s.candidates, refusal = r.candidates(s.top(), programs)
	if s.candidates == nil {
		s.leaveOut(r, NoAgent, cmp.Or(refusal, "it holds only the course's samples"))
	}
}

// settle enters the student's only candidate.
func (s *Student) settle(r Rules) {
	switch found := teamsPackage(s.Name, s.candidates); {
	case len(found) == 1:
		s.Agents = []Agent{s.entered("", found[0])}
		if len(s.candidates) == 1 && sparringName.MatchString(filepath.Base(found[0])) {
			s.doubt(r, found, func(other string) bool { return input.IsFolder(other) && !holds(other, found[0]) })
		}
	case len(found) > 1:
		s.Agents = []Agent{s.ambiguous("", found)}
	}
}

func (s *Student) enteredPaths() (paths []string) {
	for _, a := range s.Agents {
		if a.Status == Entered {
			paths = append(paths, s.Path(a))
		}
	}
	return paths
}

// doubt makes the student ambiguous if the entered programs may not be their own work: there is
// a rival among their other programs, or a notebook or a misnamed file.
func (s *Student) doubt(r Rules, entered []string, isRival func(path string) bool) {
	rivals := xslices.Filter(s.programs, func(path string) bool {
		return !slices.Contains(entered, path) && !isSetAside(s.top(), path) && !r.isSample(s.top(), path) && isRival(path)
	})
	rivals, _ = r.dropRefused(rivals)
	for _, name := range s.names {
		lower := strings.ToLower(name)
		if strings.HasSuffix(lower, ".py.txt") || strings.HasSuffix(lower, ".ipynb") {
			rivals = append(rivals, filepath.Join(s.Files.Base, name))
		}
	}
	if rivals != nil {
		s.Agents = []Agent{s.ambiguous("", append(entered[:1:1], rivals...))}
	}
}

func (s *Student) ambiguous(due string, paths []string) Agent {
	const most = 4
	names := xslices.Map(paths[:min(len(paths), most)], func(path string) string { return within(s.Files.Base, path) })
	if len(paths) > most {
		names = append(names, fmt.Sprintf("%d more", len(paths)-most))
	}
	return Agent{Due: due, Status: Ambiguous, Reason: "its " + cmp.Or(due, "agent") + " may be " + strings.Join(names, " or ")}
}

func (s *Student) whyNoProgram(r Rules) (Status, string) {
	has := func(part string) string {
		i := slices.IndexFunc(s.names, func(name string) bool { return strings.Contains(strings.ToLower(path.Base(name)), part) })
		if i < 0 {
			return ""
		}
		return s.names[i]
	}
	own := xslices.Filter(s.names, func(name string) bool { return !archiveEnding.MatchString(name) })
	switch {
	case s.unreadable != "":
		return Refused, s.unreadable
	case own == nil:
		return Empty, "it holds no file"
	case r.IsProject != nil:
		return NoAgent, "it holds no folder of this project, with its engine"
	case has(".ipynb") != "":
		return NoAgent, has(".ipynb") + " is a notebook, and no Python file"
	case has(".py.") != "":
		return NoAgent, has(".py.") + " is not named as a Python file is: its name must end in .py"
	case len(own) == 1:
		return NoAgent, "it holds no Python file, only " + own[0]
	}
	return NoAgent, fmt.Sprintf("it holds no Python file, only %s and %d more", own[0], len(own)-1)
}

// label names the student's agents after a name that no other student has.
func (s *Student) label(name string) {
	wrapper := ""
	if s.isUnpacked { // the folders that archives make say nothing
		folder := s.Files.Base
		for {
			inner := xslices.Filter(listFolder(folder), func(entry string) bool { return !IsArchive(entry) })
			if len(inner) != 1 || !input.IsFolder(inner[0]) {
				break
			}
			folder = inner[0]
			wrapper = within(s.Files.Base, folder)
		}
	}
	for i, a := range s.Agents {
		switch {
		case s.isLoose && name == s.Name && stem(a.File) == name:
			s.Agents[i].Label = a.File
		case s.isLoose:
			s.Agents[i].Label = name
		case wrapper != "" && holds(filepath.FromSlash(wrapper), filepath.FromSlash(a.File)):
			s.Agents[i].Label = path.Join(name, strings.TrimPrefix(a.File, wrapper))
		default:
			s.Agents[i].Label = path.Join(name, a.File)
		}
	}
}
