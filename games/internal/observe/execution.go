package observe

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/lens"
)

var _ lens.Execution = (*programLog)(nil)

// frame is a call, or a file's top level, whose lines were followed.
type frame struct {
	file      *file
	function  string
	variables []*variable // in the order of their first values
}

type variable struct {
	name    string
	moments []int32 // at which it changed
	values  []string
}

func (l *programLog) noteLine(kind byte, f fields, moment int32) {
	id := f.next()
	if kind == 'G' {
		in := l.file(f.next())
		f.next()
		l.frames[id] = &frame{file: in, function: strings.TrimPrefix(f.next(), "<module>")}
	} else {
		f.next()
	}
	followed := l.frames[id]
	l.lines = append(l.lines, moment)
	for f != "" {
		name, text, _ := strings.Cut(f.next(), "=")
		i := slices.IndexFunc(followed.variables, func(v *variable) bool { return v.name == name })
		if i < 0 {
			i = len(followed.variables)
			followed.variables = append(followed.variables, &variable{name: name})
		}
		v := followed.variables[i]
		v.moments = append(v.moments, moment)
		v.values = append(v.values, text)
	}
}

// Len is as for [lens.Execution], like the other exported methods.
func (l *programLog) Len() int { return len(l.records) }

// whereOf returns the line of a record, if it has one.
func (l *programLog) whereOf(moment int32) lens.Where {
	record := l.records[moment]
	f := fieldsOf(record)
	switch record[0] {
	case 'G':
		f.next()
		return lens.Where{Path: l.file(f.next()).path, Line: f.nextInt()}
	case 'L':
		if followed := l.frames[f.next()]; followed != nil {
			return lens.Where{Path: followed.file.path, Line: f.nextInt()}
		}
	case 'C':
		if called := l.functions[f.next()]; called != nil {
			return called.where(called.line)
		}
	case 'T', 'B':
		if i := l.callAt(moment); i != none {
			return l.calls[i].function.where(f.nextInt())
		}
	case 'P', 'O':
		if number := f.nextInt(); number >= 1 && number <= len(l.containers) {
			return l.containers[number-1].where(f.nextInt())
		}
	case 'X', 'W', 'I':
		return lens.Where{Path: l.file(f.next()).path, Line: f.nextInt()}
	case 'E':
		return l.fullPath(l.model.whereAt(moment), moment)
	}
	return lens.Where{}
}

// fullPath finds the file of an event, which names only the end of its path.
// An autograder loads a file under two paths, so that of the call in progress comes first.
func (l *programLog) fullPath(where lens.Where, moment int32) lens.Where {
	if i := l.callAt(l.insideCall(moment)); i != none && hasName(l.calls[i].function.file.path, where.Path) {
		return l.calls[i].function.where(where.Line)
	}
	found := ""
	for _, f := range l.files {
		if hasName(f.path, where.Path) {
			found = max(found, f.path)
		}
	}
	where.Path = cmp.Or(found, where.Path)
	return where
}

func hasName(path, name string) bool {
	return name != "" && strings.HasSuffix("/"+filepath.ToSlash(path), "/"+strings.TrimPrefix(filepath.ToSlash(name), "./"))
}

// lineRecord returns the moment of the G or L record that has the variables for a moment, or none.
func (l *programLog) lineRecord(moment int32) int32 {
	next, exact := slices.BinarySearch(l.lines, moment)
	where := l.whereOf(moment)
	switch kind := l.records[moment][0]; {
	case exact:
		return moment
	case kind == 'X': // the frames above the failing line have ended since
		for _, earlier := range slices.Backward(l.lines[:next]) {
			if l.whereOf(earlier) == where && next == len(l.lines) && moment-l.lines[next-1] <= 3 {
				return earlier
			}
		}
	case kind == 'C' && next > 0 && l.records[l.lines[next-1]][0] == 'G' && moment-l.lines[next-1] <= 3: // a declaration may stand between
		return l.lines[next-1]
	case kind != 'C' && next < len(l.lines) && l.whereOf(l.lines[next]) == where && (next > 0 || l.lines[0]-moment < 100):
		return l.lines[next]
	case next > 0 && (next < len(l.lines) || moment-l.lines[next-1] <= 3) && kind != 'C':
		return l.lines[next-1] // its own line is still running
	}
	return none
}

func (l *programLog) Frame(moment int) lens.Frame {
	at := int32(min(max(moment, 0), len(l.records)-1))
	where := l.whereOf(at)
	var shown lens.Frame
	if record := l.lineRecord(at); record != none {
		shown = l.followedFrame(record)
	}
	if !shown.Followed || where.Path != "" && where.Path != shown.Where.Path {
		shown = l.callFrame(l.insideCall(at))
	}
	if where.Path != "" {
		shown.Where = where
	}
	for _, f := range l.files {
		if f.path == shown.Where.Path {
			shown.Source = strings.Split(strings.TrimSuffix(unescaper.Replace(f.source.Value()), "\n"), "\n")
		}
	}
	return shown
}

func (l *programLog) followedFrame(moment int32) lens.Frame {
	f := fieldsOf(l.records[moment])
	followed := l.frames[f.next()]
	shown := lens.Frame{Where: l.whereOf(moment), Function: followed.function, Followed: true}
	for _, v := range followed.variables {
		count, changed := slices.BinarySearch(v.moments, moment)
		if changed {
			count++
		}
		if count > 0 {
			shown.Variables = append(shown.Variables, lens.Variable{Name: v.name, Value: l.readable(v.values[count-1]), Changed: changed})
		}
	}
	return shown
}

func (l *programLog) callFrame(moment int32) lens.Frame {
	i := l.callAt(moment)
	if i == none {
		return lens.Frame{}
	}
	c := &l.calls[i]
	shown := lens.Frame{Where: c.function.where(c.function.line), Function: c.function.name}
	for n, text := range l.argumentsOf(c) {
		shown.Variables = append(shown.Variables, lens.Variable{Name: c.function.parameters[n], Value: l.readable(text)})
	}
	return shown
}

var stringOrKnownState = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|#\d+`)

// readable puts the label of each known state in place of its number.
func (l *programLog) readable(text string) string {
	if !strings.Contains(text, "#") {
		return text
	}
	return stringOrKnownState.ReplaceAllStringFunc(text, func(found string) string {
		node, err := strconv.Atoi(strings.TrimPrefix(found, "#"))
		if err != nil || !l.model.has(int32(node)) {
			return found
		}
		return "<" + l.model.search.Label(int32(node)) + ">"
	})
}

func (l *programLog) NextLine(moment int, backward bool) (int, bool) {
	return l.nearest(l.lines, moment, backward, func(int32) bool { return true })
}

// nearest returns the first of some moments, going from a given one, that is wanted.
func (l *programLog) nearest(moments []int32, from int, backward bool, wanted func(int32) bool) (int, bool) {
	at := int32(min(from, len(l.records)-1))
	own := int32(none)
	if at >= 0 && l.records[at][0] != 'C' {
		if record := l.lineRecord(at); record != none && l.whereOf(record) == l.whereOf(at) {
			own = record
		}
	}
	i, step := sort.Search(len(moments), func(i int) bool { return moments[i] > at }), 1
	if backward {
		i, step = sort.Search(len(moments), func(i int) bool { return moments[i] >= at })-1, -1
	}
	for ; i >= 0 && i < len(moments); i += step {
		if moments[i] != own && wanted(moments[i]) {
			return int(moments[i]), true
		}
	}
	return 0, false
}

func (l *programLog) Reaches(file string, line, moment int, backward bool) (int, bool) {
	return l.nearest(l.stops(), moment, backward, func(at int32) bool {
		where := l.whereOf(at)
		return where.Line == line && hasName(where.Path, file)
	})
}

// findStops returns the moments at which a breakpoint may hold.
func (l *programLog) findStops() (moments []int32) {
	for i, record := range l.records {
		followed := len(l.lines) > 0 && int32(i) >= l.lines[0] && int32(i) <= l.lines[len(l.lines)-1]
		if record[0] == 'L' || record[0] == 'C' || !followed && strings.IndexByte("TBPOE", record[0]) >= 0 {
			moments = append(moments, int32(i))
		}
	}
	return moments
}

func (l *programLog) Paths() (paths []string) {
	for _, f := range l.files {
		paths = append(paths, f.path)
	}
	slices.Sort(paths)
	return paths
}

func (l *programLog) Printed(from, to int) string {
	var text strings.Builder
	first, _ := slices.BinarySearch(l.prints, int32(from))
	for _, moment := range l.prints[first:] {
		if int(moment) >= to {
			break
		}
		record := l.records[moment]
		text.WriteString(unescaper.Replace(record[strings.LastIndexByte(record, '\t')+1:]))
	}
	return text.String()
}

func (l *programLog) LinesAfter(moment int) (count int) {
	const before = 20 // records, so that the step's own lines are among those followed
	for _, record := range l.records[:min(max(moment, 0), len(l.records))] {
		if strings.IndexByte("FDGLN", record[0]) < 0 {
			count++
		}
	}
	return max(0, count-before)
}
