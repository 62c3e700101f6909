package observe

import (
	"math"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unique"

	"github.com/frontier/frontier/games/lens"
)

const (
	none  = -1
	never = math.MaxInt32 // the moment of what has not happened
)

// programLog is an index of the records that frontier_watch/log.py describes. A moment is the number of a record.
// It never changes once it is built.
type programLog struct {
	records    []string
	files      map[string]*file
	functions  map[string]*function
	calls      []call
	containers []*container
	frames     map[string]*frame
	lines      []int32 // the moments of the G and L records
	stops      func() []int32
	prints     []int32
	model      model
	ended      bool // it runs no more
	complete   bool // the program has come to its end
}

type file struct {
	path   string
	source unique.Handle[string] // every turn of a game sends it again
}

type function struct {
	file       *file
	line       int
	name       string
	cycle      string // the same for functions that call each other; "" if it is not recursive
	flags      string // l if it has a loop, and c if it is cached
	parameters []string
	capped     bool // its later calls were not recorded
}

type call struct {
	function        *function
	parent, sibling int32 // the sibling is the parent's call before this one
	depth           int32
	enter, exit     int32 // moments
	lastBreak       int32
}

// container is one container in one run of a loop.
type container struct {
	file                  *file
	line                  int
	function              string
	name, owner, typeName string
	flags                 string
	object                string   // its id in Python
	compared              []string // the fields that its entries' __lt__ mentions
	void                  bool     // its records cannot be relied on
	moments               []int32  // of its records
	entries               int
	began, ended          int32
	inRecursion           bool
}

// fields is what is left of a record, to be read from the front.
type fields string

func fieldsOf(record string) fields { return fields(record[min(2, len(record)):]) }

func (f *fields) next() string {
	field, rest, _ := strings.Cut(string(*f), "\t")
	*f = fields(rest)
	return field
}

func (f *fields) nextInt() int {
	n, _ := strconv.Atoi(f.next()) // a field that is left empty counts as 0
	return n
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\0`, "")

func indexLog(records []string, m model) *programLog {
	l := &programLog{records: records, model: m, files: map[string]*file{}, functions: map[string]*function{}, frames: map[string]*frame{}}
	l.stops = sync.OnceValue(l.findStops)
	open, latest := int32(none), int32(none) // the innermost call, and the one that it has last finished
	containers := map[string]*container{}
	for i, record := range records {
		moment := int32(i)
		if l.isOrphan(record, open) {
			records[i] = ignoredRecord
			continue
		}
		f := fieldsOf(record)
		switch record[0] {
		case 'F':
			id := f.next()
			l.files[id] = &file{path: unescaper.Replace(f.next()), source: unique.Make(f.next())}
		case 'D', 'R', 'Q':
			l.noteFunction(record[0], f)
		case 'C':
			called := l.functions[f.next()]
			l.calls = append(l.calls, call{function: called, parent: open, sibling: latest, depth: l.depthOf(open) + 1, enter: moment, exit: never, lastBreak: none})
			open, latest = int32(len(l.calls)-1), none
		case 'T':
			l.calls[open].exit = moment
			open, latest = l.calls[open].parent, open
		case 'B':
			l.calls[open].lastBreak = moment
		case 'S':
			id := f.next()
			containers[id] = l.addContainer(f, moment, open)
		case 'Y', 'P', 'U', 'K', 'O', 'M', 'J', 'A', 'V', 'Z':
			if c := containers[f.next()]; c != nil {
				c.add(record[0], moment)
			}
		case 'G', 'L':
			l.noteLine(record[0], f, moment)
		case 'W':
			l.prints = append(l.prints, moment)
		}
	}
	return l
}

// ignoredRecord is of no kind, so every reader passes over it.
const ignoredRecord = "#"

// isOrphan reports whether a record is of a function, call or frame that the log lacks, as a damaged log may.
func (l *programLog) isOrphan(record string, openCall int32) bool {
	f := fieldsOf(record)
	switch record[0] {
	case 'C':
		return l.functions[f.next()] == nil
	case 'T', 'B':
		return openCall == none
	case 'L':
		return l.frames[f.next()] == nil
	}
	return false
}

func (l *programLog) depthOf(call int32) int32 {
	if call == none {
		return -1
	}
	return l.calls[call].depth
}

func (l *programLog) file(id string) *file {
	if known := l.files[id]; known != nil {
		return known
	}
	return &file{source: unique.Make("")}
}

func (l *programLog) noteFunction(kind byte, f fields) {
	id := f.next()
	known := l.functions[id]
	switch {
	case kind == 'D':
		l.functions[id] = &function{
			file: l.file(f.next()), line: f.nextInt(), name: f.next(), cycle: f.next(), flags: f.next(),
			parameters: strings.FieldsFunc(f.next(), func(r rune) bool { return r == ',' }),
		}
	case known == nil:
	case kind == 'Q':
		known.capped = true
	default:
		joined, cycle := known.cycle, f.next()
		for _, other := range l.functions {
			if other == known || joined != "" && other.cycle == joined {
				other.cycle = cycle
			}
		}
	}
}

func (l *programLog) addContainer(f fields, moment, open int32) *container {
	c := &container{file: l.file(f.next()), line: f.nextInt(), function: f.next(), name: f.next(), owner: f.next(), typeName: f.next(), flags: f.next(), object: f.next(), compared: strings.Split(f.next(), ",")}
	c.began = moment
	c.ended = never
	for caller, level := open, 0; caller != none && level < 4; caller, level = l.calls[caller].parent, level+1 {
		calling := l.calls[caller].function
		c.inRecursion = c.inRecursion || calling.cycle != "" && (level > 0 || calling.line != c.line) // the recursion may itself be the search
	}
	l.containers = append(l.containers, c)
	return c
}

func (c *container) add(kind byte, moment int32) {
	c.moments = append(c.moments, moment)
	if kind == 'P' {
		c.entries++
	}
	c.void = c.void || kind == 'V'
	if kind == 'Z' || kind == 'V' {
		c.ended = moment
	}
}

func (c *container) where(line int) lens.Where { return lens.Where{Path: c.file.path, Line: line} }

func (f *function) where(line int) lens.Where { return lens.Where{Path: f.file.path, Line: line} }

// callStart is what a C record says.
type callStart struct {
	from      lens.Where
	choice    string // the loop around it that keeps a best value: its run, what it keeps, its file and its line
	arguments fields
}

func (l *programLog) startOf(c *call) callStart {
	f := fieldsOf(l.records[c.enter])
	f.next()
	var s callStart
	if from := l.files[f.next()]; from != nil {
		s.from.Path = from.path
	}
	s.from.Line = f.nextInt()
	s.choice = f.next()
	s.arguments = f
	return s
}

// argumentsOf returns the texts of a call's arguments, one for each parameter.
func (l *programLog) argumentsOf(c *call) []string {
	f := l.startOf(c).arguments
	texts := make([]string, len(c.function.parameters))
	for i := range texts {
		texts[i] = f.next()
	}
	return texts
}

// callEnd is what a T record says.
type callEnd struct {
	where          lens.Where
	inLoop, raised bool
	guard          string // the names that the `if` around the statement tests, between commas
	result         string
}

// endOf returns the zero callEnd for a call that has not ended.
func (l *programLog) endOf(c *call) callEnd {
	if c.exit == never {
		return callEnd{}
	}
	f := fieldsOf(l.records[c.exit])
	e := callEnd{where: c.function.where(f.nextInt())}
	exit := f.next()
	e.inLoop = exit == "loop"
	e.raised = exit == "raised"
	e.guard = f.next()
	e.result = f.next()
	return e
}

// callAt returns the innermost call that is in progress at a moment, or ends at it, or none.
func (l *programLog) callAt(moment int32) int32 {
	i := int32(sort.Search(len(l.calls), func(i int) bool { return l.calls[i].enter > moment })) - 1
	for i != none && l.calls[i].exit < moment {
		i = l.calls[i].parent
	}
	return i
}
