package play

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	askKey     = ui.Bind("a", "ask an agent", "a")
	adviserKey = ui.Bind("a", "ask another", "a", "A")
)

// leavingKeys are those of the stepper that would start from another position: options, compare and edit.
var leavingKeys = []string{"o", "v", "e"}

func advisers(record *games.Record, seat int) []string {
	reviewer, reviews := record.Rules.(games.Reviewer)
	if !reviews {
		return nil
	}
	agents, _ := reviewer.Advisers(seat)
	return agents
}

// advice is the screen that sets a built-in agent's move at a position beside the one that was played, above that agent's thinking.
type advice struct {
	record     *games.Record
	step, seat int
	player     string // the name of who played the seat
	played     string // what it did; "" if the game has not come so far

	adviser int // in the game's list
	answer  answerMsg
	cancel  context.CancelFunc
	stepper ui.Screen // nil if the adviser cannot play here
}

// answerMsg is an adviser's move, or why it has none. Both are empty while it thinks.
type answerMsg struct {
	to      ui.Screen // the stepper of that adviser
	move    string
	problem string
}

func newAdvice(record *games.Record, step, seat int, player string) *advice {
	a := &advice{record: record, step: step, seat: seat, player: player}
	if step < record.Result().Steps {
		a.played = record.Rules.(games.Reviewer).TellMove(record.At(step), record.At(step+1), seat)
	}
	return a
}

func (a *advice) adviserName() string { return advisers(a.record, a.seat)[a.adviser] }

func (a *advice) Init() tea.Cmd {
	a.answer = answerMsg{}
	fixture, err := a.record.Advise(a.step, a.seat, a.adviserName())
	if err != nil {
		a.answer.problem = err.Error()
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	screen, seat := stepper.New(fixture, 0), a.seat
	a.cancel, a.stepper = cancel, screen
	return tea.Batch(screen.Init(), func() tea.Msg {
		answer := firstMove(ctx, fixture, seat)
		answer.to = screen
		return answer
	})
}

// firstMove plays one step of a match. The stepper's own match, from the same seed, makes the same move.
func firstMove(ctx context.Context, fixture *games.Fixture, seat int) answerMsg {
	match, err := fixture.Start(games.Conduct{})
	if err != nil {
		return answerMsg{problem: err.Error()}
	}
	defer match.Close()
	before := match.State().Clone()
	if err := match.Step(ctx, games.StepInput{}); err != nil {
		return answerMsg{problem: err.Error()}
	}
	result := match.Result()
	for _, p := range result.Players {
		if p.Quit {
			return answerMsg{problem: p.Note}
		}
	}
	if result.Steps == 0 {
		return answerMsg{problem: "the game is over"}
	}
	return answerMsg{move: fixture.Rules.(games.Reviewer).TellMove(before, match.State(), seat)}
}

func (a *advice) Close() {
	if a.stepper == nil {
		return
	}
	a.cancel()
	a.stepper.(ui.Closer).Close()
	a.stepper = nil
}

func (a *advice) Keys() ui.Keys {
	if a.stepper == nil {
		return ui.Keys{Main: []key.Binding{adviserKey}}
	}
	keys := a.stepper.Keys()
	if keys.Typing {
		return keys
	}
	isTaken := func(b key.Binding) bool {
		return slices.ContainsFunc(b.Keys(), func(k string) bool { return k == "a" || slices.Contains(leavingKeys, k) })
	}
	keys.Main = slices.DeleteFunc(slices.Clone(keys.Main), isTaken)
	keys.More = slices.DeleteFunc(slices.Clone(keys.More), isTaken)
	keys.Main = slices.Insert(keys.Main, min(2, len(keys.Main)), adviserKey)
	return keys
}

func (a *advice) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case answerMsg:
		if msg.to == a.stepper {
			a.answer = msg
		}
		return nil
	case tea.KeyMsg:
		typing := a.Keys().Typing
		if !typing && key.Matches(msg, adviserKey) {
			count := len(advisers(a.record, a.seat))
			a.Close()
			a.adviser = (a.adviser + ui.Direction(msg) + count) % count
			return a.Init()
		}
		if !typing && slices.Contains(leavingKeys, msg.String()) {
			return nil
		}
	}
	if a.stepper == nil {
		return nil
	}
	return a.stepper.Update(msg)
}

// Draw takes the lines for the two moves from the top, and leaves the rest to the stepper.
func (a *advice) Draw(c ui.Canvas) {
	at := fmt.Sprintf("After %s %s", a.record.Info.Step, text.Count(a.step))
	played := a.player + " played " + a.played
	switch {
	case a.played == "":
		played = a.player + ": no move was made"
	case strings.Contains(a.played, " "):
		played = a.player + ": " + a.played
	}
	would, style := a.sayAnswer()
	line := c.Row(0).Inset(1, 0)
	x := line.Text(0, 0, ui.Heading, at) + 2
	end := line.Text(x, 0, ui.Strong, played)
	lines := 1
	if end+c.Width(would)+3 <= line.W {
		line.Text(line.Text(end, 0, ui.Rule, " │ "), 0, style, would)
	} else {
		c.Row(1).Inset(1, 0).Text(x, 0, style, would)
		lines++
	}
	_, note := a.record.Rules.(games.Reviewer).Advisers(a.seat)
	if note != "" {
		c.Row(lines).Inset(1, 0).Text(x, 0, ui.Quiet, note)
		lines++
	}
	if a.stepper != nil {
		a.stepper.Draw(c.Sub(0, lines, c.W, c.H-lines))
	}
}

func (a *advice) sayAnswer() (string, ui.Style) {
	name, move := a.adviserName(), a.answer.move
	switch {
	case a.answer.problem != "":
		return name + " has no move: " + a.answer.problem, ui.Warning
	case move == "":
		return name + " is thinking…", ui.Quiet
	case move == a.played:
		return name + " would do the same", ui.Success
	case strings.Contains(move, " "):
		return name + " instead: " + move, ui.Style{Fg: ui.Warn, Bold: true}
	}
	return name + " would play " + move, ui.Style{Fg: ui.Warn, Bold: true}
}
