// Package tui is Frontier's terminal app: the home screen, the stepper, play and
// the lab. It knows no particular game.
package tui

import (
	"context"
	"errors"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui/internal/home"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/play"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

// Screen is where the app opens.
type Screen struct{ screen ui.Screen }

// Home is the screen from which all others can be reached.
func Home(catalog games.Catalog) Screen { return Screen{home.New(catalog)} }

// StepperWatching shows the thinking of a fixture's first seat from a step on. Each of its strings may be empty.
// Of a Python program it shows the function or the container with the name. The rival is shown beside the
// fixture's own agent, on the same problem. From the step it runs on to the breakpoint.
func StepperWatching(fixture *games.Fixture, name, rival string, step int, breakpoint string) (Screen, error) {
	fixture, o, err := openingOf(fixture, name, rival, step, breakpoint)
	if err != nil {
		return Screen{}, err
	}
	screen, err := stepper.Open(fixture, o)
	return Screen{screen}, err
}

// openingOf reads the arguments of StepperWatching. A comparison may change the fixture.
func openingOf(fixture *games.Fixture, name, rival string, step int, breakpoint string) (_ *games.Fixture, o stepper.Opening, err error) {
	if name != "" && !live.IsProgram(fixture) {
		return nil, o, input.Errorf("%s is built in, and only a Python program has a function or a container to watch", fixture.Setup.Agents[0])
	}
	o = stepper.Opening{Rival: rival, Step: step, Break: breakpoint, Watch: name}
	if rival != "" {
		fixture, o.Versus, err = stepper.PreparePair(fixture, rival)
	}
	return fixture, o, err
}

// Play shows a match, by keyboard if a seat is games.Human.
func Play(fixture *games.Fixture) Screen { return Screen{play.New(fixture)} }

// Replay shows a record.
func Replay(record *games.Record) Screen { return Screen{play.Replay(record)} }

// Look says how the app is drawn. Whether it has colour follows from the terminal.
type Look struct {
	Light bool // dark text on white, and not light text on black
	ASCII bool // draw nothing but ASCII
}

// Run takes over the terminal until the user leaves. After Ctrl-C, or once ctx is
// done, it returns context.Canceled.
func Run(ctx context.Context, first Screen, look Look) error {
	app := ui.NewApp(ui.NewTheme(lipgloss.ColorProfile(), look.Light, look.ASCII), first.screen)
	defer app.Close()
	_, err := tea.NewProgram(app, tea.WithContext(ctx), tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithoutSignalHandler()).Run()
	if app.Interrupted() || ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
		return context.Canceled
	}
	return err
}
