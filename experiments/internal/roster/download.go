package roster

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

var (
	moodleName = regexp.MustCompile(`(?s)^(.+)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?$`)
	canvasName = regexp.MustCompile(`(?s)^(.+?)_((?i:LATE)_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	// copyNumber is what Canvas or a browser adds to the name of a file that it has had before.
	copyNumber = regexp.MustCompile(`(?i)(-\d{1,2}| ?\(\d+\))(\.\w+)$`)
)

// part is an entry of the download.
type part struct {
	path string
	name string // within the submission; empty for a folder that is the submission
	// original is its name with Canvas's number, which in a data file may be the student's own.
	original string
	// number tells Canvas's uploads apart.
	number string
}

// studentsIn groups the entries of a download by their students.
func studentsIn(entries []string) (students []*Student) {
	byKey := map[string]*Student{}
	prefix := classroomPrefix(entries)
	for _, entry := range entries {
		s, p := ownerOf(entry, prefix)
		if byKey[s.Key] == nil {
			byKey[s.Key] = s
			students = append(students, s)
		}
		owner := byKey[s.Key]
		owner.Late = owner.Late || s.Late
		owner.parts = append(owner.parts, p)
	}
	return students
}

// ownerOf reads an entry's name. The mark that stands for a refused entry belongs to that entry's student.
func ownerOf(entry, classroom string) (*Student, part) {
	name, marked := strings.CutSuffix(filepath.Base(entry), refusedMark)
	s, p := readName(cleanName(name), classroom, input.IsFolder(entry) || marked && filepath.Ext(name) == "")
	p.path = entry
	if marked {
		p.name = filepath.Base(entry)
	}
	if !utf8.ValidString(name) || escapedByte.MatchString(s.Name) {
		s.notes = append(s.notes, "its name is not UTF-8")
	}
	return s, p
}

var escapedByte = regexp.MustCompile(`%[89A-F][0-9A-F]`)

func readName(name, classroom string, isFolder bool) (*Student, part) {
	moodle := moodleName.FindStringSubmatch(name)
	canvas := canvasName.FindStringSubmatch(name)
	switch {
	case moodle != nil:
		return &Student{Key: moodle[1] + "_" + moodle[2], Name: moodle[1], ID: moodle[2], fromSite: true}, part{name: moodle[3]}
	case canvas != nil:
		s := &Student{Key: canvas[1] + "_" + canvas[3], Name: canvas[1], ID: canvas[3], Late: canvas[2] != "", fromSite: true}
		return s, part{name: copyNumber.ReplaceAllString(canvas[5]+canvas[6], "$2"), original: canvas[5], number: canvas[4]}
	case isFolder && classroom != "" && len(name) > len(classroom) && strings.HasPrefix(name, classroom):
		return &Student{Key: name, Name: name[len(classroom):], ID: name[len(classroom):]}, part{}
	case isFolder:
		return &Student{Key: name, Name: name}, part{}
	case archiveEnding.MatchString(name): // ada.zip beside the folder ada is one student's
		stem := cmp.Or(archiveEnding.ReplaceAllString(name, ""), name)
		return &Student{Key: stem, Name: stem}, part{name: name}
	}
	stem, _, _ := strings.Cut(name, ".py.")
	if stem == name {
		stem = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return &Student{Key: name, Name: cmp.Or(stem, name), isLoose: true}, part{name: name}
}

var classroomFolder = regexp.MustCompile(`^(.+-)(?:submissions|\d\d-\d\d-\d{4}-\d\d-\d\d-\d\d)$`)

// classroomPrefix returns what GitHub Classroom puts before each user's name: the assignment's name and a dash.
// The folder's name tells it, or else what all the repositories' names have in common.
func classroomPrefix(entries []string) string {
	if entries == nil {
		return ""
	}
	named := classroomFolder.FindStringSubmatch(filepath.Base(filepath.Dir(entries[0])))
	if named != nil {
		return named[1]
	}
	repositories := xslices.Filter(entries, func(entry string) bool { return input.Exists(filepath.Join(entry, ".git")) })
	if len(repositories) < 2 {
		return ""
	}
	prefix := filepath.Base(repositories[0])
	for _, repository := range repositories {
		for !strings.HasPrefix(filepath.Base(repository), prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return prefix[:strings.LastIndex(prefix, "-")+1]
}

func isFromSite(entry string) bool {
	name := filepath.Base(entry)
	return moodleName.MatchString(name) || canvasName.MatchString(name)
}

// gather finds a student's files: where they lie if they are one plain folder, and otherwise in the store. It fails only if the store does.
func (s *Student) gather(in *store) error {
	var digests []string
	needsStore := len(s.parts) > 1
	for _, p := range s.parts {
		s.Files = p.files()
		names, err := s.Files.scan(mostBytes)
		if err != nil {
			s.refuse(err.Error())
			return nil
		}
		s.names = names
		digests = append(digests, p.name, s.Files.Digest)
		needsStore = needsStore || p.name != "" || !utf8.ValidString(filepath.Base(p.path)) ||
			slices.ContainsFunc(names, func(name string) bool { return archiveEnding.MatchString(name) || !utf8.ValidString(name) })
	}
	if needsStore {
		digest := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", digests)))
		inner := shorten(s.Name)
		folder, err := in.get(s.Key, digest, func(folder string) error { return s.assemble(filepath.Join(folder, inner)) })
		if err != nil {
			return fmt.Errorf("cannot unpack %s: %w", s.parts[0].path, err)
		}
		s.Files = Files{Base: filepath.Join(folder, inner)}
		s.isUnpacked = true
		s.names, err = s.Files.scan(mostBytes)
		if err != nil {
			s.refuse(err.Error())
		}
	}
	s.readMarks()
	return nil
}

func (p part) files() Files {
	if input.IsFolder(p.path) {
		return Files{Base: p.path}
	}
	return Files{Base: filepath.Dir(p.path), Only: []string{filepath.Base(p.path)}}
}

// assemble puts the student's parts together in a folder, under their own names, and unpacks the archives among them.
func (s *Student) assemble(folder string) error {
	uses := map[string]int{}
	for _, p := range s.parts {
		uses[strings.ToLower(p.name)]++
	}
	for _, p := range s.parts {
		into := folder
		isRepeated := uses[strings.ToLower(p.name)] > 1
		if isRepeated && hasPythonEnding(p.name) { // two uploads of one program, of which we cannot tell the last
			into = filepath.Join(folder, p.number)
		}
		if p.original != "" && p.original != p.name && !hasPythonEnding(p.name) {
			err := p.files().CopyTo(folder, func(string) string { return p.original })
			if err != nil {
				return err
			}
			if isRepeated || archiveEnding.MatchString(p.name) {
				continue
			}
		}
		rename := cleanName
		if input.IsFolder(p.path) {
			into = filepath.Join(into, p.name)
		} else {
			rename = func(string) string { return cleanName(cmp.Or(p.name, "file")) }
		}
		err := p.files().CopyTo(into, rename)
		if err != nil {
			return err
		}
	}
	return unpackWithin(folder)
}

// readMarks takes in what could not be unpacked.
func (s *Student) readMarks() {
	for _, name := range s.names {
		isRefusal := strings.HasSuffix(name, refusedMark)
		if !isRefusal && !strings.HasSuffix(name, unreadableMark) {
			continue
		}
		reason, _ := os.ReadFile(filepath.Join(s.Files.Base, name)) // it has just been scanned
		if isRefusal {
			s.refuse(string(reason))
		} else {
			s.unreadable = string(reason)
		}
	}
}
