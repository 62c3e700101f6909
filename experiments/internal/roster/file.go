package roster

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/frontier/frontier/experiments/sheet"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// FileName is the name of the roster in an experiment's folder.
const FileName = "roster.csv"

// The roster's columns. The teacher may change the first three.
const (
	studentColumn    = "student"
	idColumn         = "id"
	fileColumn       = "file"
	submissionColumn = "submission"
)

var header = []string{studentColumn, idColumn, fileColumn, "status", "reason", submissionColumn}

const (
	// skipWord in the place of a file leaves a student out.
	skipWord = "skip"
	// keyPrefix begins a submission's cell, so that a spreadsheet takes none for a number or a date.
	keyPrefix = "from "
	// absentPrefix begins the key of a student who has handed in nothing.
	absentPrefix = "none: "
	// titleKey marks a row that stood above the header, so that it is taken for no student once it has moved below.
	titleKey = "no student"
)

// file is the roster on disk.
type file struct {
	*sheet.Table
	found map[*Student][]string // each one's row, had the teacher typed nothing
	typed map[*Student]string   // the file that the teacher has named
	taken map[int]bool          // the rows that have a student
}

// RosterPath returns the path of the class's roster.
func (c *Class) RosterPath() string { return filepath.Join(c.home, FileName) }

func (c *Class) openRoster() error {
	if c.file != nil {
		return nil
	}
	table, err := sheet.Open(c.RosterPath(), []string{submissionColumn}, fileColumn)
	if err != nil {
		return err
	}
	c.file = &file{Table: table, found: map[*Student][]string{}, typed: map[*Student]string{}, taken: map[int]bool{}}
	return nil
}

// applyRoster lets what the teacher typed overrule what was found.
func (c *Class) applyRoster(students []*Student, r Rules) error {
	err := c.openRoster()
	if err != nil {
		return err
	}
	f := c.file
	rows := f.indexRows()
	for _, s := range students {
		f.found[s] = s.row("")
		i, listed := rows.find(s)
		switch {
		case listed && !f.taken[i]:
			f.taken[i] = true
			f.Now.Set(i, submissionColumn, s.cell())
			f.apply(f.Now.Rows[i], s, r)
		case f.Now != nil && f.WroteRow(s.cell()): // the teacher has deleted the row
			f.name(s, skipWord, r)
		}
	}
	return nil
}

// rowIndex finds the roster's rows. One that the teacher has added lacks the submission.
type rowIndex map[[2]string]int

func (f *file) indexRows() rowIndex {
	index := rowIndex{}
	if f.Now == nil {
		return index
	}
	for i, row := range slices.Backward(f.Now.Rows) {
		key := f.Now.Cell(row, submissionColumn)
		columns := []string{submissionColumn}
		if key == "" || strings.HasPrefix(key, absentPrefix) {
			columns = []string{idColumn, studentColumn}
		}
		for _, column := range columns {
			index[[2]string{column, sheet.Normal(f.Now.Cell(row, column))}] = i
		}
	}
	return index
}

func (index rowIndex) find(s *Student) (row int, listed bool) {
	for _, key := range [][2]string{{submissionColumn, s.cell()}, {idColumn, s.ID}, {studentColumn, s.Name}} {
		row, listed = index[[2]string{key[0], sheet.Normal(key[1])}]
		if listed && key[1] != "" {
			return row, true
		}
	}
	return 0, false
}

func (f *file) apply(row []string, s *Student, r Rules) {
	typed := func(column string) string {
		if f.WroteCell(row, column) {
			return ""
		}
		return input.Printable(f.Now.Cell(row, column)) // as it will be saved
	}
	s.Name = cmp.Or(typed(studentColumn), s.Name)
	s.ID = cmp.Or(idIn(typed(idColumn)), s.ID)
	files := typed(fileColumn)
	if files != "" {
		f.name(s, files, r)
	}
}

// name enters the files that the teacher has named, which are separated by semicolons.
func (f *file) name(s *Student, files string, r Rules) {
	f.typed[s] = files
	if strings.EqualFold(files, skipWord) || files == "-" {
		s.leaveOut(r, Skipped, "the roster leaves it out")
		return
	}
	if s.refusal != "" {
		return
	}
	var agents []Agent
	for name := range strings.SplitSeq(files, ";") {
		if strings.TrimSpace(name) != "" {
			agents = append(agents, s.agentNamed(strings.TrimSpace(name), r))
		}
	}
	if r.Due == nil && agents != nil {
		s.Agents = agents
		return
	}
	s.assign(agents, r)
}

// agentNamed returns the program at a path, or the only one whose path ends so, in any case.
func (s *Student) agentNamed(name string, r Rules) Agent {
	wanted := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	files := xslices.Filter(s.filesAndFolders(), func(file string) bool { return r.isProgram(filepath.Join(s.Files.Base, file)) })
	found := xslices.Filter(files, func(file string) bool { return file == wanted })
	if found == nil {
		found = xslices.Filter(files, func(file string) bool { return strings.HasSuffix(fold("/"+file), fold("/"+wanted)) })
	}
	a := Agent{Status: Refused}
	switch len(found) {
	case 0:
		a.Reason = "the roster names " + name + ", and it has no such program"
	case 1:
		a.Reason = r.refusal(filepath.Join(s.Files.Base, found[0]))
	default:
		a.Reason = fmt.Sprintf("the roster names %s, which may be %s or %s", name, found[0], found[1])
	}
	if a.Reason == "" {
		return Agent{File: found[0], Status: Entered}
	}
	a.Due = path.Base(wanted)
	return a
}

// assign takes the named agents for the files that are due: by their names, and the rest in order for those that were not found.
func (s *Student) assign(agents []Agent, r Rules) {
	taken := make([]bool, len(r.Due))
	var rest []Agent
	for _, a := range agents {
		i := slices.IndexFunc(r.Due, func(due string) bool { return named([]string{cmp.Or(a.File, a.Due)}, due) != nil })
		if i < 0 || taken[i] {
			rest = append(rest, a)
			continue
		}
		a.Due = r.Due[i]
		s.Agents[i] = a
		taken[i] = true
	}
	for i, due := range r.Due {
		if taken[i] || rest == nil || s.Agents[i].Status == Entered && len(agents) < len(r.Due) {
			continue
		}
		s.Agents[i] = rest[0]
		s.Agents[i].Due = due
		rest = rest[1:]
		if len(rest) == 0 {
			return
		}
	}
}

// AddAbsent adds the students whom the teacher has added to the roster, and who have handed in nothing. Call it after the last [Class.Add].
func (c *Class) AddAbsent(r Rules) {
	f := c.file
	if f == nil || f.Now == nil {
		return
	}
	namesakes := map[string]int{}
	for i, row := range f.Now.Rows {
		key := f.Now.Cell(row, submissionColumn)
		if f.taken[i] || key != "" && !strings.HasPrefix(key, absentPrefix) {
			continue
		}
		s := &Student{Name: input.Printable(f.Now.Cell(row, studentColumn)), ID: idIn(input.Printable(f.Now.Cell(row, idColumn)))}
		if key == "" && isAboveHeader(f.Now, i) && !plainID.MatchString(s.ID) {
			f.Now.Set(i, submissionColumn, titleKey)
			continue
		}
		if !hasWord(s.ID) && !hasWord(s.Name) {
			continue
		}
		s.Key = absentPrefix + strings.TrimSpace(s.Name+" "+s.ID)
		namesakes[s.Key]++
		if namesakes[s.Key] > 1 {
			s.Key += fmt.Sprintf(" (%d)", namesakes[s.Key])
		}
		s.leaveOut(r, Absent, "nothing was handed in")
		f.Now.Set(i, submissionColumn, s.Key)
		f.found[s] = (&Student{Key: s.Key, Agents: s.Agents}).row("")
		f.typed[s] = f.Now.Cell(f.Now.Rows[i], fileColumn)
		s.label(s.Name)
		c.Students = append(c.Students, s)
	}
}

var (
	wholeNumber = regexp.MustCompile(`^(\d+)[.,]0+$`)
	plainID     = regexp.MustCompile(`^\S*\d\S*$`)
)

// idIn drops the decimals that a spreadsheet or pandas gives a column of numbers: 1001.0 is 1001.
func idIn(cell string) string { return wholeNumber.ReplaceAllString(cell, "$1") }

// hasWord tells a name or an ID from a line of dashes or backticks.
func hasWord(cell string) bool {
	return strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func isAboveHeader(s *sheet.Sheet, row int) bool { return row >= len(s.Rows)-s.Titles }

// cell is what stands in the student's column "submission".
func (s *Student) cell() string {
	if strings.HasPrefix(s.Key, absentPrefix) {
		return s.Key
	}
	return keyPrefix + input.Printable(s.Key)
}

func (s *Student) row(typed string) []string {
	var files []string
	for _, a := range s.Agents {
		if a.Status == Entered {
			files = append(files, a.File)
		}
	}
	row := []string{s.Name, s.ID, cmp.Or(typed, strings.Join(files, "; ")), string(s.Status()), s.Reason(), s.cell()}
	for i, cell := range row {
		row[i] = sheet.Escape(input.Printable(cell))
	}
	return row
}

// Save writes the roster, and removes what was unpacked from earlier downloads.
func (c *Class) Save() (warnings []string, err error) {
	warnings = c.store.tidy()
	if c.file == nil {
		return warnings, nil
	}
	fresh := sheet.Sheet{Header: header}
	found := sheet.Sheet{Header: header}
	adopted := header[:3]
	for _, s := range c.Students {
		if c.file.found[s] == nil { // it is of one person's own folder
			continue
		}
		row := s.row(c.file.typed[s])
		fresh.Rows = append(fresh.Rows, row)
		found.Rows = append(found.Rows, slices.Concat(c.file.found[s][:len(adopted)], row[len(adopted):]))
	}
	moved, err := c.file.Save(fresh, sheet.Options{CRLF: true, Found: &found, Adopted: adopted})
	return append(warnings, moved...), err
}
