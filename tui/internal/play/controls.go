package play

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

var shiftedRestartKey = ui.Bind("R", "restart", "R")

// restart returns the key that restarts, which gives way to a game that has a use for r.
func (s *screen) restart() key.Binding {
	if s.controls != nil && slices.ContainsFunc(s.controls.Keys(), func(h games.KeyHelp) bool { return slices.Contains(h.Keys, "r") }) {
		return shiftedRestartKey
	}
	return restartKey
}

// guide lets controls with a cursor draw it, and returns their text and their click handler.
func (s *screen) guide(state games.State, board *scene.Scene) (string, func(scene.Point) tea.Cmd) {
	guide, guides := s.controls.(games.Guide)
	if !guides || !s.steering() {
		return "", nil
	}
	latest := s.at() >= s.played()
	say := guide.Guide(state, board, latest)
	if !latest {
		return say, nil
	}
	return say, func(at scene.Point) tea.Cmd {
		if !s.steering() || s.match.Busy {
			return nil
		}
		action, complete := guide.Click(s.record.At(s.played()), at)
		if !complete {
			return nil
		}
		s.want = s.played() + 1
		return s.match.Step(games.StepInput{Input: map[int]games.Action{s.seat: action}}, 1)
	}
}

// narrate puts what a position tells of itself before what the screen says.
func narrate(state games.State, say string) string {
	narrator, narrates := state.(games.Narrator)
	if !narrates || narrator.Narrate() == "" {
		return say
	}
	return narrator.Narrate() + ". " + say
}

// inRealTime reports whether a person steers a game that does not wait for them.
func (s *screen) inRealTime() bool { return s.realTime != nil && !s.over() }

// pressRealTime takes a key of such a game. Any key that steers also ends a pause.
func (s *screen) pressRealTime(k tea.KeyMsg) tea.Cmd {
	steers := slices.ContainsFunc(s.controls.Keys(), func(help games.KeyHelp) bool { return slices.Contains(help.Keys, k.String()) })
	switch {
	case steers:
		s.typed = append(s.typed, k.String())
		if !s.clock.Running() {
			s.want = s.played()
			return s.clock.Start()
		}
	case key.Matches(k, ui.PlayKey, ui.SpeedKey):
		return s.tick(k)
	}
	return nil
}

// advanceRealTime hands over the keys so far, and plays a step if one is due. A step that comes
// due while agents still think is dropped: a slow rival slows the game, and it never
// rushes to catch up.
func (s *screen) advanceRealTime() tea.Cmd {
	if len(s.typed) == 0 && s.want <= s.played() {
		return nil
	}
	now := s.record.At(s.played())
	for _, k := range s.typed {
		s.controls.Press(now, k)
	}
	s.typed = nil
	if s.want <= s.played() {
		return nil
	}
	s.want = s.played() + 1
	return s.match.Step(games.StepInput{Input: map[int]games.Action{s.seat: s.realTime.Due(now)}}, 1)
}
