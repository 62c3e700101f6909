package stepper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/breakpoint"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	breakKey = ui.Bind("b", "breakpoint", "b")
	runKey   = ui.Bind("{/}", "run to it", "}", "{")
)

// cursor is a screen that a finder can move.
type cursor interface {
	seats() []*seat
	location() location
	goTo(location)
}

// finder is the part of a screen that finds steps: its breakpoint, the scan in
// progress, and the message of the last scan.
type finder struct {
	screen     cursor
	breakpoint *breakpoint.Breakpoint
	scan       *scan
	scanners   [2]breakpoint.Scanner
	notice     string
	step       int  // that the notice of a hit names
	found      bool // the last scan has led somewhere
	inSource   bool // it has just found something that is best seen in the source
}

func (f *finder) keys() (set, run key.Binding) {
	run = ui.When(f.breakpoint != nil, runKey)
	if f.breakpoint != nil {
		run.SetHelp("{/}", fmt.Sprintf("%.16s", f.breakpoint))
	}
	return breakKey, run
}

// interrupt ends any scan, and puts the cursor back.
func (f *finder) interrupt() (was bool) {
	was = f.scan != nil
	if was {
		f.end(match{say: fmt.Sprintf("Stopped looking in %s %s, with nothing found so far.", f.scan.seats[0].fixture.Info.Step, text.Count(f.scan.turn+1))})
	}
	return was
}

func (f *finder) begin(q target, turn int) {
	f.interrupt()
	f.scan = newScan(q, f.screen.seats(), f.screen.location(), turn)
	f.notice = "Looking for " + q.name + "… Any key stops."
}

func (f *finder) end(c match) {
	sc := f.scan
	sc.cancel()
	f.scan, f.notice, f.step = nil, c.say, 0
	f.found = c.at != nil
	if c.at != nil {
		f.goTo(c)
		return
	}
	f.screen.goTo(sc.origin)
	for i, s := range sc.seats {
		s.timeline.restore(sc.marks[i])
	}
}

func (f *finder) goTo(c match) {
	f.screen.goTo(*c.at)
	f.screen.seats()[c.at.lead].timeline.restore(c.mark)
	f.step = c.step
	f.inSource = f.breakpoint != nil && f.breakpoint.ShowsSource()
}

// renumber corrects the notice of a hit whose step has another number in a program's latest recording.
func (f *finder) renumber(step int) {
	if f.step > 0 && f.step != step {
		f.notice = strings.Replace(f.notice, ": step "+text.Count(f.step)+".", ": step "+text.Count(step)+".", 1)
		f.step = step
	}
}

// moments returns each seat's moment, which is where the search for a line of source begins. Before any move, all of the turn lies ahead.
func (f *finder) moments() (moments [2]int) {
	for i, s := range f.screen.seats() {
		at := s.timeline.bookmark()
		moments[i] = at.moment
		if at.atStart() {
			moments[i] = -1
		}
	}
	return moments
}

// advance is to be called after every message.
func (f *finder) advance(msg tea.Msg) tea.Cmd {
	if f.scan == nil {
		return nil
	}
	found, cmd := f.scan.advance(msg)
	if found != nil {
		f.end(*found)
	}
	return cmd
}

// press handles the keys of breakpoints, and reports whether k was one.
func (f *finder) press(k tea.KeyMsg, prompt *ui.Prompt) bool {
	switch {
	case key.Matches(k, runKey) && f.breakpoint != nil:
		f.run(k.String() == "{")
	case key.Matches(k, breakKey, runKey):
		f.ask(prompt, k.String() == "{")
	default:
		return false
	}
	return true
}

func (f *finder) ask(prompt *ui.Prompt, backward bool) {
	seats := f.screen.seats()
	here := seats[0].chosenPlace()
	if last := seats[len(seats)-1]; last.clicked != "" {
		here = last.clicked
	}
	hint := "Stop at: " + breakpoint.Hint(seats[0].lens) + "."
	if seats[0].hasSource() {
		where := executionOf(seats[0].timeline.recording()).Frame(seats[0].timeline.bookmark().moment).Where
		hint = fmt.Sprintf("Stop at: a line, such as %s; anomaly, for a mistake; %s.", cmp.Or(where.String(), "mine.py:12"), breakpoint.Hint(seats[0].lens))
	}
	if here != "" {
		hint += ` The word "here" stands for ` + here + "."
	}
	hint += " Then } runs on to the next, and { back."
	if f.breakpoint != nil {
		hint += fmt.Sprintf(" Just enter clears %q.", f.breakpoint)
	}
	prompt.Ask("Breakpoint", hint, "", func(text string) (tea.Cmd, error) {
		if text == "" && f.breakpoint != nil {
			f.breakpoint, f.notice = nil, "The breakpoint is cleared."
			return nil, nil
		}
		if strings.EqualFold(text, "here") {
			text = "at " + here
			if here == "" {
				return nil, errors.New("nothing is selected; name a cell or a node")
			}
		}
		b, err := breakpoint.ParseFor(text, seats[0].fixture)
		if err == nil {
			f.breakpoint = &b
			f.run(backward)
		}
		return nil, err
	})
}

// run scans for the next step, or the last before the cursor, at which the breakpoint holds for any seat.
func (f *finder) run(backward bool) {
	b, origin, moments := *f.breakpoint, f.screen.location(), f.moments()
	first := &f.screen.seats()[0].timeline
	q := target{name: "the breakpoint " + b.String(), backward: backward, none: func() string {
		side := "after"
		if backward {
			side = "before"
		}
		say := fmt.Sprintf("Breakpoint %s: no step %s this one has it.", b, side)
		if event := b.Misspelt(); event != "" {
			say += fmt.Sprintf(" Did you mean %q?", event)
		}
		if origin.turn < len(first.turns) {
			say = strings.TrimSpace(say + " " + b.Remark(first.turns[origin.turn].recording()))
		}
		return say
	}}
	q.probe = func(turn int, thinking []live.Thinking) func(context.Context) match {
		from, fromMoment := [2]int{}, [2]int{-1, -1}
		if turn == origin.turn {
			from, fromMoment = f.scan.originIn(thinking), moments
		} else if backward {
			from = [2]int{math.MaxInt32, math.MaxInt32}
			fromMoment = from
		}
		return func(ctx context.Context) match {
			return nearest(b, turn, thinking, backward, func(i int) (breakpoint.Hit, error) {
				if b.IsLine() {
					return b.SeekLine(thinking[i], fromMoment[i], backward)
				}
				return b.Seek(ctx, thinking[i], from[i], backward)
			})
		}
	}
	f.begin(q, origin.turn)
}

// here returns the cursors' location as the breakpoint counts it: for a line of source, in moments.
func (f *finder) here() location {
	at := f.screen.location()
	if f.breakpoint != nil && f.breakpoint.IsLine() {
		at.positions = f.moments()
	}
	return at
}

// hitsBreakpoint reports whether playing on from what was [finder.here] has met the breakpoint, and if so puts the cursor there.
func (f *finder) hitsBreakpoint(from location) bool {
	if f.breakpoint == nil {
		return false
	}
	b, to := *f.breakpoint, f.here()
	if to.turn != from.turn {
		from.positions = [2]int{}
	}
	thinking := xslices.Map(f.screen.seats(), (*seat).thinking)
	c := nearest(b, to.turn, thinking, false, func(i int) (breakpoint.Hit, error) {
		return f.scanners[i].Between(b, thinking[i], from.positions[i], to.positions[i])
	})
	if c.at != nil {
		f.notice = c.say
		f.goTo(c)
	}
	return c.at != nil
}

// nearest searches one turn of each seat, and returns the hit that the cursor comes to first.
func nearest(b breakpoint.Breakpoint, turn int, thinking []live.Thinking, backward bool, seek func(seat int) (breakpoint.Hit, error)) match {
	var hits [2]breakpoint.Hit
	var refusals []error
	lead := -1
	sharedStep := func(i int) int { return lockstepOf(thinking).sharedStep(thinking[i].Recording, hits[i].Position) }
	for i, t := range thinking {
		if t.Recording == nil {
			continue
		}
		var err error
		if hits[i], err = seek(i); err != nil {
			refusals = append(refusals, err)
		}
		if hits[i].Position > 0 && (lead < 0 || !backward && sharedStep(i) < sharedStep(lead) || backward && sharedStep(i) > sharedStep(lead)) {
			lead = i
		}
	}
	if len(refusals) == len(thinking) {
		return match{say: fmt.Sprintf("Breakpoint %s: %v.", b, refusals[0])}
	} else if lead < 0 {
		return match{}
	}
	at, whose := &location{turn: turn, lead: lead}, ""
	at.positions[lead] = hits[lead].Position
	if len(thinking) > 1 {
		whose = ", on the " + [...]string{"left", "right"}[lead]
	}
	mark := bookmark{turn: turn, recording: thinking[lead].Recording, position: hits[lead].Position}
	if o := mark.recording.Observation(); b.IsLine() {
		mark = lineMark(turn, mark.recording, hits[lead].Moment)
	} else if o != nil {
		mark.moment = o.MomentAt(mark.position)
	}
	return match{at: at, mark: mark, step: thinking[lead].Step(hits[lead].Position), say: strings.TrimSpace(fmt.Sprintf("Breakpoint %s: step %s%s. %s", b, text.Count(thinking[lead].Step(hits[lead].Position)), whose, hits[lead].Note))}
}

// drawNotice takes the lines that the notice needs from the foot of c, and returns the rest of c.
func drawNotice(c ui.Canvas, notice string) ui.Canvas {
	if notice == "" {
		return c
	}
	lines := min(len(c.Wrap(notice, c.W-2)), max(1, c.H/3))
	c.Sub(1, c.H-lines, c.W-2, lines).Paragraph(0, ui.Style{Fg: ui.Warn, Bold: true}, notice)
	return c.Sub(0, 0, c.W, c.H-lines)
}
