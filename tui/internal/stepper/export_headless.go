package stepper

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/export"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/ui"
)

// How far a page goes from the step at which it opens, besides to a step's number.
const (
	OneStep    = -1
	ToTurnsEnd = -2 // or, for thinking that runs on through the turns, to the game's end
)

// longestTurn is how long a Python agent may think, unless its time limit is longer.
const longestTurn = time.Minute

// exportable is the stepper or a comparison.
type exportable interface {
	ui.Screen
	cursor
	Close()
	exporter() exporter
	// seek makes the cursor's pending move.
	seek(move func() bool)
	seeking() bool
	toTurn(turn int) bool
	finding() *finder
}

func (s *stepper) seek(move func() bool)    { s.timeline.pending = move }
func (s *stepper) seeking() bool            { return s.timeline.pending != nil }
func (s *stepper) toTurn(turn int) bool     { return s.timeline.toTurn(turn) }
func (s *stepper) finding() *finder         { return &s.finder }
func (c *comparison) seek(move func() bool) { c.pending = move }
func (c *comparison) seeking() bool         { return c.pending != nil }
func (c *comparison) finding() *finder      { return &c.finder }

// headless runs a stepper without a terminal, so that its arguments mean just what they do on screen.
type headless struct {
	screen   exportable
	ctx      context.Context
	messages chan tea.Msg
	warnings []string
}

// Record returns the steps from an opening on, up to the last that is wanted. It also returns what the user should know of the run.
func Record(ctx context.Context, fixture *games.Fixture, o Opening, last int) (_ export.Document, warnings []string, err error) {
	screen, err := Open(fixture, o)
	if err != nil {
		return export.Document{}, nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	h := headless{screen: screen.(exportable), ctx: ctx, messages: make(chan tea.Msg)}
	defer h.screen.Close()
	step, err := h.open(o)
	if err != nil {
		return export.Document{}, h.warnings, err
	}
	turn := h.screen.location().turn
	d := export.Document{Subject: h.screen.exporter().subject(), Steps: []export.Step{step}}
	if last >= 0 && last < step.Number {
		return d, h.warnings, input.Errorf("the range ends at step %s, before it begins at step %s", text.Count(last), text.Count(step.Number))
	}
	if last != OneStep {
		err = h.extend(&d, last)
	}
	for _, s := range h.screen.seats() {
		if failure := s.failure(); failure != nil {
			h.warnings = append(h.warnings, failure.Error())
		} else if s.fixture.HasPrograms() { // such as that its move was illegal
			h.warnings = append(h.warnings, s.timeline.match.Record.Remarks(turn+1)...)
		}
	}
	return d, h.warnings, err
}

// open goes to the opening's step, and from there to its breakpoint. A program's turn is first let finish, as only then is it known what the program does.
func (h *headless) open(o Opening) (export.Step, error) {
	finder := h.screen.finding()
	stop := finder.breakpoint
	finder.breakpoint = nil
	switch screen := h.screen.(type) {
	case *stepper:
		screen.opening.Break = ""
	case *comparison:
		screen.opening.Break = ""
	}
	h.start(h.screen.Init())
	err := h.rest()
	if err != nil {
		return export.Step{}, err
	}
	step := h.here()
	if err := h.checkStep(step, o); err != nil || o.Break == "" {
		return step, err
	}

	finder.breakpoint = stop
	if stop != nil {
		finder.run(false)
	} else {
		h.screen.(*comparison).findDifference()
	}
	if err := h.rest(); err != nil {
		return step, err
	}
	if !finder.found {
		return step, errors.New(strings.Replace(finder.notice, "after this one", "after step "+text.Count(step.Number), 1))
	}
	step = h.here()
	if stop == nil {
		step.Remark = finder.notice
	}
	return step, nil
}

func (h *headless) here() export.Step { return h.screen.exporter().here(h.screen.location().turn) }

// checkStep refuses the step that the cursor has come to, unless it is the one that was asked for.
func (h *headless) checkStep(step export.Step, o Opening) error {
	for i, s := range h.screen.seats() {
		failure := s.failure()
		if failure != nil && (step.Sides[i].Recording == nil || step.Number < o.Step) {
			return failure
		}
	}
	switch first := h.screen.seats()[0]; {
	case first.missesWanted() && o.Watch != string(lens.Calls):
		return input.Errorf("no function named %s has run, and no container of that name was seen to be taken from", o.Watch)
	case first.timeline.single && step.Sides[0].Recording == nil:
		return errors.New("none of the program's own code was seen to run, so there are no steps")
	case step.Number < o.Step:
		return input.Errorf("there is no step %s; the last is step %s", text.Count(o.Step), text.Count(step.Number))
	}
	return nil
}

// failure returns why the seat's agent could not start or go on, if so.
func (s *seat) failure() error {
	switch fault := s.fault(); {
	case fault == "":
		return s.timeline.match.Failure()
	case s.timeline.single:
		return errors.New(fault)
	default:
		return fmt.Errorf("%s could not go on: %s", s.fixture.Setup.Agents[0], fault)
	}
}

// extend adds the steps after a document's first, turn by turn. It takes one more than a page holds, so that the page tells of the cut.
func (h *headless) extend(d *export.Document, last int) error {
	e, turn, first := h.screen.exporter(), h.screen.location().turn, d.Steps[0].Number
	continuous := panels[e.seats[0].fixture.Lens()].continuous
	oneTurn := e.seats[0].timeline.single || last == ToTurnsEnd && !continuous
	to := first + export.MostSteps
	if last >= 0 {
		to = min(to, last)
	}
	for before := e.stepsBefore(turn); ; turn++ {
		h.screen.seek(func() bool {
			if h.screen.location().turn != turn && !h.screen.toTurn(turn) {
				return false
			}
			_, count := pace(e.seatsAt(turn))
			return before+count >= to || !h.thinks()
		})
		if err := h.rest(); err != nil {
			return err
		}
		steps, count := e.stepsIn(turn, before, first+1, to)
		d.Steps = append(d.Steps, steps...)
		before += count
		if before >= to {
			return nil
		}
		if oneTurn || turn >= e.turns() {
			if last >= 0 && last != export.ToTheEnd {
				h.warnings = append(h.warnings, "there are no steps after step "+text.Count(before))
			}
			return nil
		}
	}
}

// thinks reports whether any seat's turn may get more steps.
func (h *headless) thinks() bool {
	for _, s := range h.screen.seats() {
		if !s.timeline.settled() {
			return true
		}
	}
	return false
}

func (h *headless) start(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	go func() {
		select {
		case h.messages <- cmd():
		case <-h.ctx.Done():
		}
	}()
}

// rest delivers messages until the cursor has arrived and has something to show.
func (h *headless) rest() error {
	for msg := tea.Msg(refreshMsg{}); ; {
		if batch, isBatch := msg.(tea.BatchMsg); isBatch {
			for _, cmd := range batch {
				h.start(cmd)
			}
		} else if msg != nil {
			h.start(h.screen.Update(msg))
		}
		if !h.waits() {
			return nil
		}
		select {
		case msg = <-h.messages:
		case <-h.ctx.Done():
			return h.ctx.Err()
		}
	}
}

// waits reports whether there is more to wait for. A turn is let finish, since a board's window may depend on later steps,
// unless it is a long one of a built-in agent.
func (h *headless) waits() bool {
	const longTurn = 1_000_000 // events
	waits := h.screen.seeking() || h.screen.finding().scan != nil
	for _, s := range h.screen.seats() {
		h.limitTime(s)
		recording := s.timeline.recording()
		unfinished := recording == nil || !recording.Truncated() && (live.IsProgram(s.fixture) || recording.Len() < longTurn)
		waits = waits || !s.timeline.settled() && unfinished
	}
	return waits
}

// limitTime stops a Python agent that may never decide, so that what it has done so far is exported.
func (h *headless) limitTime(s *seat) {
	_, since := s.timeline.match.Waiting()
	if s.timeline.single || !s.fixture.HasPrograms() || since < max(longestTurn, s.fixture.Setup.TimeLimit) {
		return
	}
	s.timeline.match.Cancel()
	warning := fmt.Sprintf("%s was stopped after %v on one %s; --time-limit gives it longer", s.fixture.Setup.Agents[0], since.Round(time.Second), s.fixture.Info.Step)
	if len(h.warnings) == 0 {
		h.warnings = append(h.warnings, warning)
	}
}
