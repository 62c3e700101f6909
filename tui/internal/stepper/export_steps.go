package stepper

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/export"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/setup"
)

// exporter reads the steps that one seat or two have recorded, and moves no cursor.
type exporter struct {
	seats []*seat
	names [2]string // of two seats
	edits edits
}

func (s *stepper) exporter() exporter    { return exporter{seats: s.seats(), edits: s.edits} }
func (c *comparison) exporter() exporter { return exporter{c.seats(), c.names, c.opening.edits} }

// subject names the game and its layout, or a program's command. As the file may be passed on, it has no folders.
func (e exporter) subject() string {
	f := e.seats[0].fixture
	if e.seats[0].program() == nil {
		return setup.Title(f.Info.Name, f.Edition()) + ", " + filepath.Base(e.edits.placeName(f.Layout))
	}
	return shorten(e.seats[0].program().Anonymous(), 2*longestCommand)
}

// turns returns how many turns have begun.
func (e exporter) turns() (most int) {
	for _, s := range e.seats {
		most = max(most, len(s.timeline.turns))
	}
	return most
}

// seatsAt returns copies of the seats whose cursors are at the start of a turn.
func (e exporter) seatsAt(turn int) []seat {
	var copies []seat
	for _, s := range e.seats {
		at := *s
		at.fine = false
		at.timeline.release()
		at.timeline.at, at.timeline.position = min(turn, len(at.timeline.turns)), 0
		copies = append(copies, at)
	}
	return copies
}

// pace returns what the seats do in one step of their turn, and how many such steps they have so far.
func pace(seats []seat) (p lockstep, steps int) {
	if len(seats) > 1 {
		p = lockstepOf([]live.Thinking{seats[0].thinking(), seats[1].thinking()})
	}
	for _, s := range seats {
		line := &s.timeline
		if recording := line.recording(); recording != nil {
			steps = max(steps, p.sharedStep(recording, line.limit(recording)))
		} else if line.at < len(line.turns) { // its thinking may have been dropped
			steps = max(steps, line.turns[line.at].steps)
		}
	}
	return p, steps
}

// stepsBefore returns how many steps there are before a turn.
func (e exporter) stepsBefore(turn int) (steps int) {
	for earlier := range turn {
		_, count := pace(e.seatsAt(earlier))
		steps += count
	}
	return steps
}

// stepsIn returns those of a turn's steps that are in a range, given how many come before the turn, and how many it has in all.
func (e exporter) stepsIn(turn, before, from, to int) (steps []export.Step, count int) {
	seats := e.seatsAt(turn)
	p, count := pace(seats)
	first := before + min(turn, 1) // only the game's first set-up has a number of its own
	for number := max(first, from); number <= min(before+count, to); number++ {
		recorded := false
		for i := range seats {
			line := &seats[i].timeline
			if recording := line.recording(); recording != nil {
				line.position = min(p.position(recording, number-before), line.limit(recording))
				recorded = true
			}
		}
		if recorded {
			steps = append(steps, e.stepOf(seats, turn, number))
		}
	}
	return steps, count
}

// here returns the step of the cursors, which are in a turn.
func (e exporter) here(turn int) export.Step {
	var seats []seat
	for _, s := range e.seats {
		seats = append(seats, *s)
	}
	p, _ := pace(seats)
	number := 0
	for _, s := range seats {
		if recording := s.timeline.recording(); recording != nil {
			number = max(number, p.sharedStep(recording, s.position()))
		}
	}
	return e.stepOf(seats, turn, e.stepsBefore(turn)+number)
}

func (e exporter) stepOf(seats []seat, turn, number int) export.Step {
	step := export.Step{Number: number}
	if turn > 0 {
		step.Turn = seats[0].fixture.Info.Step + " " + text.Count(turn+1)
	}
	for i := range seats {
		side := seats[i].exportSide()
		if len(seats) > 1 {
			side.Agent = filepath.Base(e.names[i])
		}
		step.Sides = append(step.Sides, side)
	}
	return step
}

func (s *seat) exportSide() export.Side {
	line := &s.timeline
	side := export.Side{Program: live.IsProgram(s.fixture), Recording: line.recording(), Position: s.position(), Fine: s.fine, Moment: line.bookmark().moment}
	recording := side.Recording
	switch {
	case line.single:
	case side.Program || recording == nil:
		side.Agent = filepath.Base(s.fixture.Setup.Agents[0])
	default:
		side.Agent = recording.Title()
	}
	switch {
	case recording == nil && line.match.Record != nil && !line.single:
		side.Board = line.match.Record.At(line.at).Scene()
		side.Ending = s.sayWithoutRecording(&side.Board)
	case recording == nil || side.Position < recording.Len():
	case recording.Truncated():
		side.Ending = fmt.Sprintf("The recording is full at %s fine steps; the thinking went on without it.", text.Count(side.Position))
	case line.single && recording.Line(side.Position, false).Kind != "crash":
		side.Ending = s.verdict()
	case !line.single && line.at == len(line.turns)-1 && s.fault() != "":
		side.Ending = side.Agent + " could not go on: " + s.fault()
	case recording.Lens() == lens.Belief && !line.thinking():
		side.Ending = line.turns[line.at].watch.Verdict().Sentence
	}
	return side
}

// fault returns the first line on how the seat's agent has failed or met a limit, or "".
func (s *seat) fault() string {
	match := s.timeline.match
	if match.Record == nil || match.Cancelled() {
		return ""
	}
	player := match.Record.Result().Players[0]
	if player.Outcome != games.Failed && !player.Quit {
		return ""
	}
	headline, _, _ := strings.Cut(player.Note, "\n")
	return headline
}
