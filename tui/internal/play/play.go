// Package play is the screen for a game itself: played by keyboard, watched as
// agents play it, or replayed from a record.
package play

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	lookKey    = ui.Bind(",/.", "look back", ",", ".")
	endsKey    = ui.Bind("home/end", "start or end", "end", "home")
	restartKey = ui.Bind("r", "restart", "r")
	saveKey    = ui.Bind("w", "save a record", "w")
)

type screen struct {
	fixture *games.Fixture // nil in a replay
	match   *live.Match    // nil in a replay
	record  *games.Record  // nil until the match has started
	labels  []string       // by seat, if agents go by other names than the fixture's
	want    int            // the step to show, which may not have been played yet

	seat     int // the person's, if there are controls
	controls games.Controls
	realTime games.RealTime // nil if the game waits for the person
	typed    []string       // keys that came while a step was being played

	review    *review
	side      int // the seat from whose side the game is reviewed
	list      listChoice
	listShown bool   // in the last frame
	welcome   string // said at the start of a game that was taken over

	clock  ui.Clock
	prompt ui.Prompt
	notice string // shown until the next key
}

type savedMsg struct {
	by  *screen
	say string // unless it failed
	err error
}

// New returns the screen on which a fixture is played or watched.
func New(fixture *games.Fixture) ui.Screen { return Labelled(fixture, nil) }

// Labelled is New with a name for the agent at each seat.
func Labelled(fixture *games.Fixture, labels []string) ui.Screen {
	s := &screen{fixture: fixture, labels: labels, review: &review{}, clock: clockFor(fixture.Rules)}
	s.clock.Speed = cmp.Or(fixture.Setup.Pace, s.clock.Speed)
	return s
}

// Replay returns the screen on which a record is watched.
func Replay(record *games.Record) ui.Screen {
	return &screen{record: record, review: &review{}, side: record.OwnSeat(), clock: clockFor(record.Rules)}
}

func clockFor(rules games.Rules) ui.Clock {
	return ui.Clock{Speed: cmp.Or(rules.Traits().Pace, 8)}
}

func (s *screen) Init() tea.Cmd {
	if s.fixture == nil {
		return tea.Batch(s.clock.Start(), s.scan())
	}
	return s.start(s.fixture)
}

func (s *screen) Close() {
	s.review.stop()
	if s.match != nil {
		s.match.Close()
	}
}

func (s *screen) start(fixture *games.Fixture) tea.Cmd {
	s.Close()
	match, cmd := live.Start(fixture, false)
	s.fixture, s.match = fixture, match
	s.record, s.want = nil, s.firstStep()
	s.review = &review{}
	s.controls, s.typed = nil, nil
	wasRealTime := s.realTime != nil
	s.realTime = nil
	s.seat = slices.Index(fixture.Setup.Agents, games.Human)
	if playable, ok := fixture.Rules.(games.Playable); ok && s.seat >= 0 {
		s.controls = playable.Controls(s.seat)
		s.realTime, _ = s.controls.(games.RealTime)
		if s.realTime != nil && !wasRealTime {
			s.clock.Speed = cmp.Or(fixture.Setup.Pace, s.realTime.Pace())
		}
		s.clock.Stop()
		return cmd
	}
	return tea.Batch(cmd, s.clock.Start())
}

// played returns how many steps there are so far, and at the one that is shown.
func (s *screen) played() int {
	if s.record == nil {
		return 0
	}
	return s.record.Result().Steps
}

func (s *screen) at() int    { return min(s.want, s.played()) }
func (s *screen) over() bool { return s.match == nil || s.match.Over }

func (s *screen) atEnd() bool { return s.over() && s.at() == s.played() }

// steering reports whether the arrows are a person's moves.
func (s *screen) steering() bool { return s.controls != nil && !s.over() }

func (s *screen) Keys() ui.Keys {
	if s.prompt.IsOpen() {
		return s.prompt.Keys()
	}
	keys := ui.Keys{Main: []key.Binding{s.clock.PlayKey(), ui.StepKey, ui.SpeedKey}, More: []key.Binding{ui.GoToKey, ui.JumpKey, endsKey}}
	if s.steering() {
		keys = ui.Keys{More: []key.Binding{lookKey}, About: "The game waits for your move."}
		for _, help := range s.controls.Keys() {
			list := &keys.Main
			if slices.ContainsFunc(keys.Main, func(b key.Binding) bool { return b.Help().Desc == help.Does }) {
				list = &keys.More // the last line has no room to say a thing twice
			}
			*list = append(*list, ui.Bind(arrows.Replace(strings.Join(help.Keys, "/")), help.Does, help.Keys...))
		}
	}
	if s.inRealTime() {
		keys.Main = append(keys.Main, s.clock.PlayKey())
		keys.About = "The game goes on without waiting for you."
	}
	if !s.steering() {
		keys.Main = append(keys.Main, s.prints().Key())
	}
	review := s.reviewKeys()
	keys.More = append(keys.More, review.major, review.seat)
	if s.atEnd() {
		keys.Main = []key.Binding{review.moment, review.ask, review.takeOver, s.prints().Key(), ui.StepKey, s.clock.PlayKey()}
		keys.More = append(keys.More, ui.SpeedKey)
	} else if !s.steering() {
		keys.Main = slices.Insert(keys.Main, 2, review.moment)
	}
	if s.fixture != nil {
		restart := s.restart()
		if s.fixture.HasPrograms() { // a new match reads the file again
			restart.SetHelp(restart.Help().Key, "reload")
		}
		options := ui.When(s.canSetUp(), ui.SetupKey)
		if s.atEnd() {
			keys.Main = slices.Insert(keys.Main, 0, restart)
		} else {
			keys.Main = append(keys.Main, restart)
		}
		keys.Main = append(keys.Main, options, saveKey)
	}
	if s.inRealTime() {
		keys.Main = append(keys.Main, ui.SpeedKey)
	}
	switch {
	case s.steering():
		keys.More = append(keys.More, review.moment, review.ask, review.takeOver, review.list)
	case s.atEnd():
		keys.Main = append(keys.Main, review.list)
	default:
		keys.Main = append(keys.Main, review.ask, review.takeOver, review.list)
	}
	return keys
}

var arrows = strings.NewReplacer("up/left/down/right", "arrows", "up", "↑", "down", "↓", "left", "←", "right", "→")

func (s *screen) Update(msg tea.Msg) tea.Cmd {
	cmd := s.handle(msg)
	return tea.Batch(cmd, s.advance(), s.scan())
}

// scan looks for the moments of the steps that are new.
func (s *screen) scan() tea.Cmd { return s.review.scan(scanPoint{s.record, s.played(), s.over()}) }

func (s *screen) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return s.press(msg)
	case setup.Ready:
		if msg.For == s {
			return s.start(msg.Fixture)
		}
	case momentsMsg:
		s.review.update(msg)
	case savedMsg:
		switch {
		case msg.by != s:
		case msg.err != nil:
			s.notice = msg.err.Error()
		default:
			s.notice = msg.say
		}
	}
	if s.match != nil && s.match.Update(msg) {
		if s.record == nil && s.match.Record != nil {
			s.side = s.match.Record.OwnSeat()
		}
		s.record = s.match.Record
		return s.log()
	}
	return s.tick(msg)
}

func (s *screen) tick(msg tea.Msg) tea.Cmd {
	steps, cmd := s.clock.Update(msg)
	if _, isKey := msg.(tea.KeyMsg); isKey && steps > 0 && s.atEnd() {
		s.want = 0 // play, at the end, starts over
	} else if steps > 0 && s.inRealTime() {
		s.want = s.played() + 1
	} else if steps > 0 {
		s.want = s.at() + steps
	}
	if s.over() && s.want >= s.played() {
		s.clock.Stop()
	}
	return cmd
}

func (s *screen) press(k tea.KeyMsg) tea.Cmd {
	if s.prompt.IsOpen() {
		return s.prompt.Press(k)
	}
	s.notice = ""
	cmd, reviews := s.pressReview(k)
	if reviews {
		return cmd
	}
	by := ui.Direction(k)
	switch {
	case s.fixture != nil && key.Matches(k, s.restart()):
		return s.start(s.restartFixture())
	case s.canSetUp() && key.Matches(k, ui.SetupKey):
		s.clock.Stop()
		return setup.Open(s, s.fixture, false)
	case s.fixture != nil && s.record != nil && key.Matches(k, saveKey):
		s.askFile()
	case s.steering() && key.Matches(k, lookKey):
		s.seek(min(s.at()+by, s.played()))
	case s.inRealTime():
		return s.pressRealTime(k)
	case s.steering():
		s.typed = append(s.typed, k.String())
	case key.Matches(k, s.prints().Key()):
		s.clock.Stop()
		return s.prints().Open()
	case key.Matches(k, ui.StepKey, lookKey):
		s.seek(s.at() + by)
	case key.Matches(k, ui.JumpKey):
		s.seek(s.at() + by*max(1, s.played()/10))
	case key.Matches(k, endsKey):
		s.seek(by * 1 << 30)
	case key.Matches(k, ui.GoToKey):
		s.askStep()
	default:
		return s.tick(k)
	}
	return nil
}

func (s *screen) seek(step int) {
	s.clock.Stop()
	s.want = max(0, step)
}

// advance plays what the viewer is waiting for: the next typed move, or the steps
// up to the one that is wanted.
func (s *screen) advance() tea.Cmd {
	if s.over() || s.match.Busy {
		return nil
	}
	if s.inRealTime() {
		return s.advanceRealTime()
	}
	if s.controls != nil && games.Waits(s.record.At(s.played()), s.seat) {
		s.want = s.played() + 1
		return s.match.Step(games.StepInput{}, 1)
	}
	for len(s.typed) > 0 {
		action, complete := s.controls.Press(s.record.At(s.played()), s.typed[0])
		s.typed = s.typed[1:]
		if complete {
			s.want = s.played() + 1
			return s.match.Step(games.StepInput{Input: map[int]games.Action{s.seat: action}}, 1)
		}
	}
	if s.controls != nil || s.want <= s.played() {
		return nil
	}
	return s.match.Step(games.StepInput{}, s.want-s.played())
}

func (s *screen) askStep() {
	s.clock.Stop()
	s.prompt.Ask("Go to", "A number, such as 20.", "", func(text string) (tea.Cmd, error) {
		n, err := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
		if err != nil {
			return nil, errors.New("that is no number; type one such as 20")
		}
		s.seek(n)
		return nil, nil
	})
}

func (s *screen) askFile() {
	s.clock.Stop()
	record := s.record
	s.prompt.Ask("Save a record", "The name of a new file.", s.fixture.Info.Name+"-game.jsonl", func(path string) (tea.Cmd, error) {
		if _, err := os.Lstat(path); err == nil || path == "" {
			return nil, errors.New("that file is there already; choose a new name")
		}
		say := "Saved. Watch it with: frontier replay " + input.ShellWord(path)
		if strings.EqualFold(filepath.Ext(path), ".pickle") {
			say = "Saved for Python as " + path
		}
		return func() tea.Msg { return savedMsg{s, say, record.Save(path)} }, nil
	})
}

// log keeps a game that has just ended, if the setup asks for that.
func (s *screen) log() tea.Cmd {
	fixture, record := s.fixture, s.record
	if len(fixture.Setup.Saves) == 0 || !s.over() || record == nil {
		return nil
	}
	return func() tea.Msg {
		paths, err := fixture.Save(record)
		say := "Kept the game in " + strings.Join(paths, " and ")
		for _, path := range paths {
			if other := games.Duplicate(path); other != "" {
				say = "Kept, but the same as " + filepath.Base(other) + ". r plays another seed."
			}
		}
		return savedMsg{s, say, err}
	}
}

// restartFixture returns the fixture of a restart. Games that are logged, to train on, each get a new seed.
func (s *screen) restartFixture() *games.Fixture {
	if len(s.fixture.Setup.Saves) > 0 {
		if next, err := s.fixture.Reseed(s.fixture.Setup.Seed + 1); err == nil {
			return next
		}
	}
	return s.fixture
}
