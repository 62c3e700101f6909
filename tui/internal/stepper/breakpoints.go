package stepper

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/text"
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
}

func (f *finder) keys() (set, run key.Binding) {
	run = runKey
	run.SetEnabled(f.breakpoint != nil)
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
	if c.at == nil {
		c.at = &f.scan.origin
	}
	f.scan.cancel()
	f.scan, f.notice = nil, c.say
	f.screen.goTo(*c.at)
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
	kind, here := seats[0].fixture.Lens(), seats[0].chosenPlace()
	if last := seats[len(seats)-1]; last.clicked != "" {
		here = last.clicked
	}
	hint := "Stop at: " + breakpoint.Hint(kind) + "."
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
		b, err := breakpoint.Parse(text, kind)
		if err == nil {
			f.breakpoint = &b
			f.run(backward)
		}
		return nil, err
	})
}

// run scans for the next step, or the last before the cursor, at which the breakpoint holds for any seat.
func (f *finder) run(backward bool) {
	b, origin := *f.breakpoint, f.screen.location()
	q := target{name: "the breakpoint " + b.String(), backward: backward, none: func() string {
		side := "after"
		if backward {
			side = "before"
		}
		say := fmt.Sprintf("Breakpoint %s: no step %s this one has it.", b, side)
		if event := b.Misspelt(); event != "" {
			say += fmt.Sprintf(" Did you mean %q?", event)
		}
		return say
	}}
	q.probe = func(turn int, thinking []live.Thinking) func(context.Context) match {
		from := [2]int{}
		if turn == origin.turn {
			from = origin.positions
		} else if backward {
			from = [2]int{math.MaxInt32, math.MaxInt32}
		}
		return func(ctx context.Context) match {
			return nearest(b, turn, thinking, backward, func(i int) (breakpoint.Hit, error) { return b.Seek(ctx, thinking[i], from[i], backward) })
		}
	}
	f.begin(q, origin.turn)
}

// hitsBreakpoint reports whether playing on from a location has met the breakpoint, and if so puts the cursor there.
func (f *finder) hitsBreakpoint(from location) bool {
	if f.breakpoint == nil {
		return false
	}
	b, to := *f.breakpoint, f.screen.location()
	if to.turn != from.turn {
		from.positions = [2]int{}
	}
	var thinking []live.Thinking
	for _, s := range f.screen.seats() {
		thinking = append(thinking, s.thinking())
	}
	c := nearest(b, to.turn, thinking, false, func(i int) (breakpoint.Hit, error) {
		return f.scanners[i].Between(b, thinking[i], from.positions[i], to.positions[i])
	})
	if c.at != nil {
		f.notice = c.say
		f.screen.goTo(*c.at)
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
	return match{at: at, say: strings.TrimSpace(fmt.Sprintf("Breakpoint %s: step %s%s. %s", b, text.Count(thinking[lead].Step(hits[lead].Position)), whose, hits[lead].Note))}
}

// drawNotice takes the lines that the notice needs from the foot of c, and returns the rest of c.
func (f *finder) drawNotice(c ui.Canvas) ui.Canvas {
	if f.notice == "" {
		return c
	}
	lines := min(len(c.Wrap(f.notice, c.W-2)), max(1, c.H/3))
	c.Sub(1, c.H-lines, c.W-2, lines).Paragraph(0, ui.Style{Fg: ui.Warn, Bold: true}, f.notice)
	return c.Sub(0, 0, c.W, c.H-lines)
}
