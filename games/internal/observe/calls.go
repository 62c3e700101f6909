package observe

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
)

const (
	maxArgument   = 40 // characters, in a sentence or a row
	siblingsShown = 4  // of the calls that each outer call has finished
)

var _ lens.CallsRecording = (*callsRecording)(nil)

// callsRecording shows a program's log as it is. Each step ends with a call, a return, a line of output or a crash, and the lines before that lead up to it.
type callsRecording struct {
	recorder
	ends     []int32 // the position at which each step is complete
	observed lens.Observation
}

// recordCalls returns nil if the log has nothing to step through.
func recordCalls(r recorder) lens.Recording {
	c := &callsRecording{recorder: r}
	for i, record := range r.log.records {
		endsStep := strings.IndexByte("CTIX", record[0]) >= 0 || record[0] == 'W' && strings.HasSuffix(record, `\n`)
		if endsStep || record[0] == 'L' {
			c.moments = append(c.moments, int32(i))
		}
		if endsStep {
			c.ends = append(c.ends, int32(len(c.moments)))
		}
	}
	if len(c.moments) == 0 {
		return nil
	}
	if len(c.ends) == 0 {
		c.ends = []int32{int32(len(c.moments))}
	}
	c.observed = c.observation(c.Line)
	c.observed.Name = "calls"
	for _, f := range r.log.functions {
		c.observed.Names = append(c.observed.Names, f.name, f.name[strings.LastIndexByte(f.name, '.')+1:])
	}
	c.observed.Names = append(c.observed.Names, "calls")
	return c
}

func (c *callsRecording) Lens() lens.Kind                { return lens.Calls }
func (c *callsRecording) Observation() *lens.Observation { return &c.observed }
func (c *callsRecording) Title() string                  { return c.title }
func (c *callsRecording) Len() int                       { return len(c.moments) }
func (c *callsRecording) Truncated() bool                { return c.truncated }
func (c *callsRecording) Weight() int                    { return c.weight }

func (c *callsRecording) Conventions() string {
	var capped []string
	for _, f := range c.log.functions {
		if f.capped {
			capped = append(capped, f.name)
		}
	}
	if len(capped) == 0 {
		return "every call of its own functions"
	}
	slices.Sort(capped)
	return "only the first calls of " + strings.Join(capped, " and ")
}

// StepAt counts the lines after the last step's end as part of it.
func (c *callsRecording) StepAt(position int) int {
	if position <= 0 {
		return 0
	}
	return min(len(c.ends), 1+sort.Search(len(c.ends), func(i int) bool { return int(c.ends[i]) >= position }))
}

func (c *callsRecording) End(step int) int {
	switch {
	case step <= 0:
		return 0
	case step >= len(c.ends):
		return len(c.moments)
	}
	return int(c.ends[step-1])
}

func (c *callsRecording) Line(position int, fine bool) lens.Line {
	position = min(max(position, 1), len(c.moments))
	if last := int(c.ends[len(c.ends)-1]); !fine && position == len(c.moments) {
		position = last
	}
	moment := c.moments[position-1]
	f := fieldsOf(c.log.records[moment])
	switch c.log.records[moment][0] {
	case 'C':
		return c.explainCall(c.log.callAt(moment))
	case 'T':
		return c.explainReturn(c.log.callAt(moment))
	case 'W':
		printed := c.lineOfOutput(moment)
		return lens.Line{Kind: "print", Sentence: "It prints: " + shorten(strings.ReplaceAll(printed, "\n", " ¶ "), 2*maxLabel), Fields: []lens.Field{{Name: "text", Value: printed}}}
	case 'I':
		return lens.Line{Kind: "input", Sentence: "It asks for a line of input."}
	case 'X':
		where := c.log.whereOf(moment)
		f.next()
		f.next()
		problem, _, _ := strings.Cut(unescaper.Replace(f.next()), "\n")
		return lens.Line{Kind: "crash", Sentence: fmt.Sprintf("It crashes%s with %s", prefixed(" at ", where.String()), problem), Fields: appendWhere(nil, where)}
	}
	return c.explainSourceLine(moment)
}

// lineOfOutput joins the pieces that one print has written.
func (c *callsRecording) lineOfOutput(last int32) string {
	first := last
	for first > 0 && c.log.records[first-1][0] == 'W' && !strings.HasSuffix(c.log.records[first-1], `\n`) {
		first--
	}
	return strings.TrimSuffix(c.log.Printed(int(first), int(last)+1), "\n")
}

// callText writes a call as its source would, without self.
func (c *callsRecording) callText(i int32) string {
	made := &c.log.calls[i]
	var arguments []string
	for n, argument := range c.log.argumentsOf(made) {
		if name := made.function.parameters[n]; name != "self" || n > 0 {
			arguments = append(arguments, name+"="+shorten(c.log.readable(argument), maxArgument))
		}
	}
	return made.function.name + "(" + strings.Join(arguments, ", ") + ")"
}

func (c *callsRecording) callFields(i int32) []lens.Field {
	made := &c.log.calls[i]
	fields := []lens.Field{{Name: "function", Value: made.function.name}, {Name: "depth", Value: made.depth}, {Name: "id", Value: i}}
	if made.parent != none {
		fields = append(fields, lens.Field{Name: "parent", Value: made.parent})
	}
	return fields
}

func (c *callsRecording) explainCall(i int32) lens.Line {
	made := &c.log.calls[i]
	arguments := map[string]string{}
	for n, argument := range c.log.argumentsOf(made) {
		arguments[made.function.parameters[n]] = c.log.readable(argument)
	}
	say := c.callText(i) + " is called."
	if from := c.log.startOf(made).from; from.Path != "" {
		say = fmt.Sprintf("%s calls %s.", from, c.callText(i))
	}
	fields := append(c.callFields(i), lens.Field{Name: "arguments", Value: arguments})
	return lens.Line{Kind: "call", Sentence: say, Fields: appendWhere(fields, made.function.where(made.function.line))}
}

func (c *callsRecording) explainReturn(i int32) lens.Line {
	if i == none {
		return lens.Line{Kind: "return", Sentence: "A call returns."}
	}
	made := &c.log.calls[i]
	end := c.log.endOf(made)
	result := c.log.readable(end.result)
	line := lens.Line{Kind: "return", Fields: appendWhere(append(c.callFields(i), lens.Field{Name: "result", Value: result}), end.where)}
	verb := "returns"
	if end.raised {
		line.Kind, verb = "raise", "raises"
	}
	line.Sentence = fmt.Sprintf("%s %s %s%s.", made.function.name, verb, shorten(result, 2*maxLabel), prefixed(" at ", end.where.String()))
	return line
}

func (c *callsRecording) explainSourceLine(moment int32) lens.Line {
	frame := c.log.followedFrame(moment)
	changed := map[string]string{}
	var changes []string
	for _, v := range frame.Variables {
		if v.Changed {
			changed[v.Name] = v.Value
			changes = append(changes, v.Name+" = "+shorten(v.Value, maxArgument))
		}
	}
	say := frame.Where.String() + " has run" + prefixed(": ", strings.Join(changes, ", ")) + "."
	return lens.Line{Kind: "line", Sentence: say, Fields: appendWhere([]lens.Field{{Name: "changed", Value: changed}}, frame.Where)}
}

func (c *callsRecording) View(position, rows int) lens.CallsView {
	moment := int32(c.observed.MomentAt(position))
	calls := c.log.calls
	begun := int32(sort.Search(len(calls), func(i int) bool { return calls[i].enter > moment }))
	current := c.log.callAt(moment)
	v := lens.CallsView{Calls: int(begun), Depth: int(c.log.depthOf(current)) + 1, Scene: c.drawer.board}
	latest := begun - 1 // the last call that the current one has finished
	for latest != none && latest != current && calls[latest].parent != current {
		latest = calls[latest].parent
	}
	if latest != current && (current == none || calls[current].exit != moment) {
		c.addFinished(&v, latest, rows/2)
	}
	for i := current; i != none && len(v.Rows) < rows; i = calls[i].parent {
		v.Rows = append(v.Rows, c.row(i, moment))
		c.addFinished(&v, calls[i].sibling, min(siblingsShown, rows-len(v.Rows)-int(calls[i].depth)-1))
	}
	slices.Reverse(v.Rows)
	c.drawArguments(&v, current)
	return v
}

// addFinished adds rows for a call and for those before it, the latest first.
func (c *callsRecording) addFinished(v *lens.CallsView, i int32, most int) {
	for ; i != none && most > 0; i, most = c.log.calls[i].sibling, most-1 {
		v.Rows = append(v.Rows, c.row(i, never))
	}
	if i == none || most < 0 {
		return
	}
	omitted := lens.CallRow{Depth: int(c.log.calls[i].depth)}
	for ; i != none; i = c.log.calls[i].sibling {
		omitted.Omitted++
	}
	omitted.Call = text.Plural(omitted.Omitted, "earlier call")
	v.Rows = append(v.Rows, omitted)
}

func (c *callsRecording) row(i, moment int32) lens.CallRow {
	made := &c.log.calls[i]
	row := lens.CallRow{Depth: int(made.depth), Call: c.callText(i), Current: i == c.log.callAt(moment) && moment != never}
	if made.exit <= moment && made.exit != never {
		row.Result = cmp.Or(c.log.readable(c.log.endOf(made).result), "None")
	}
	return row
}

// drawArguments shows the first board among the arguments of a call, or of those that it is in.
func (c *callsRecording) drawArguments(v *lens.CallsView, i int32) {
	const levels = 4
	var boards []value
	for level := 0; i != none && level < levels && len(boards) < 2; i, level = c.log.calls[i].parent, level+1 {
		for _, argument := range c.log.argumentsOf(&c.log.calls[i]) {
			if board := boardIn(parseValue(argument)); board.kind != missing {
				boards = append(boards, board)
				break
			}
		}
	}
	if len(boards) > 0 && c.drawer.board.Width == 0 {
		v.Scene = c.drawer.scene(boards[0], boards[len(boards)-1])
	}
}

// boardIn returns a value that has rows, or its first field that has.
func boardIn(v value) value {
	for _, part := range append([]value{v}, v.parts...) {
		if rowsOf(part) != nil && part.kind != str && (v.kind == object || part.text == v.text) {
			return part
		}
	}
	return value{}
}
