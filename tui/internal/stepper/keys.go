package stepper

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/ui"
)

func (s *stepper) runsProgram() bool { return s.fixture.HasPrograms() || s.timeline.single }

// turnName returns what the game calls a turn, or "" if there is no game.
func (s *stepper) turnName() string {
	if s.timeline.single {
		return ""
	}
	return s.fixture.Info.Step
}

// Keys lists first those that must not be cut off a narrow screen.
func (s *stepper) Keys() ui.Keys {
	if s.prompt.IsOpen() {
		return s.prompt.Keys()
	}
	if s.editor != nil {
		return s.editor.keys()
	}
	inGame := !s.timeline.single
	cancel, turn, ends, tabs := cancelKey, turnKey, endsKey, tabKey
	turn.SetHelp("[/]", s.turnName())
	if !inGame {
		cancel.SetHelp("x", "stop")
		ends.SetHelp("home/end", "first or last step")
	}
	hidesCode := s.hasCode() && !s.codeShown
	if hidesCode && s.nextTab(1) == codeAlone {
		tabs.SetHelp("tab", "code")
	}
	hidesMuch := s.tabbed || hidesCode || s.shownTab() == codeAlone
	own := slices.Concat(s.panel.keys(), []key.Binding{{}})
	var second key.Binding
	if len(own) > 1 {
		second = own[1]
		own = slices.Delete(own, 1, 2)
	}
	fine := ui.When(s.lens != lens.Belief, fineKey)
	set, run := s.finder.keys()
	start := []key.Binding{ui.When(s.timeline.match.Busy && s.finder.scan == nil, cancel), ui.StepKey, run}
	ofProgram := []key.Binding{ui.When(s.runsProgram(), reloadKey), ui.When(s.runsProgram(), s.output(1).Key())}
	main := slices.Concat(start, []key.Binding{s.clock.PlayKey()}, ofProgram, []key.Binding{ui.When(hidesMuch, tabs)})
	if s.hasSource() {
		main = slices.Concat(start, []key.Binding{ui.When(hidesMuch, tabs)}, s.programKeys(), ofProgram, []key.Binding{s.clock.PlayKey()})
	} else {
		main = append(main, s.programKeys()...)
	}
	main = append(main, own[0], ui.When(inGame, ui.SetupKey), ui.When(s.mayEdit(), editKey), set, second, ui.When(inGame, versusKey), fine, ui.When(inGame, turn), ui.GoToKey,
		ui.When(inGame, agentKey), ui.When(!hidesMuch, tabs), ui.SpeedKey, exportKey)
	about := s.about()
	if s.hasSource() {
		about += "\n" + codeAbout
	} else if s.hasCode() {
		about += "\n" + pseudocodeAbout
	}
	more := slices.Concat([]key.Binding{ui.JumpKey, ends, ui.When(s.hasCode(), scrollKey)}, own[1:])
	return ui.Keys{Main: main, More: more, About: about, Escape: s.finder.scan != nil}
}
