// Package uitest drives screens in tests, without a terminal.
package uitest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"github.com/frontier/frontier/tui/internal/ui"
)

// timeout is how long a screen may take to show something before it counts as hung.
const timeout = 30 * time.Second

// Driver runs an app as Bubble Tea does: messages in order, and commands each on
// a goroutine.
type Driver struct {
	App  *ui.App
	Quit bool

	t             testing.TB
	messages      chan tea.Msg
	pending       int // commands whose messages are yet to come
	width, height int
}

// Colorful returns the theme of a dark terminal with 256 colours.
func Colorful() *ui.Theme { return ui.NewTheme(termenv.ANSI256, false, false) }

// Plain returns the theme of a terminal without colour.
func Plain() *ui.Theme { return ui.NewTheme(termenv.Ascii, false, false) }

// Start opens a screen in a terminal of 80 by 24.
func Start(t testing.TB, theme *ui.Theme, screen ui.Screen) *Driver {
	d := &Driver{App: ui.NewApp(theme, screen), t: t, messages: make(chan tea.Msg)}
	t.Cleanup(d.App.Close)
	d.Resize(80, 24)
	d.run(d.App.Init())
	return d
}

func (d *Driver) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	done := d.t.Context().Done()
	d.pending++
	go func() {
		select {
		case d.messages <- cmd():
		case <-done:
		}
	}()
}

// Send delivers a message.
func (d *Driver) Send(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case tea.QuitMsg:
		d.Quit = true
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.run(cmd)
		}
	default:
		_, cmd := d.App.Update(msg)
		d.run(cmd)
	}
}

// Resize changes the terminal's size.
func (d *Driver) Resize(width, height int) {
	d.width, d.height = width, height
	d.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Press presses keys by name. A name that is no key's is typed.
func (d *Driver) Press(keys ...string) {
	for _, name := range keys {
		d.Send(ui.Key(name))
	}
}

// Click clicks the first place where text is shown, once it is.
func (d *Driver) Click(text string) {
	d.t.Helper()
	for y, line := range strings.Split(d.See(text), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			d.Send(tea.MouseMsg{X: ansi.StringWidth(before), Y: y, Button: tea.MouseButtonLeft, Action: tea.MouseActionPress})
			return
		}
	}
}

// Text returns the screen without its colours.
func (d *Driver) Text() string { return ansi.Strip(d.App.View()) }

// See waits until the screen shows all of texts, and returns it.
func (d *Driver) See(texts ...string) string {
	d.t.Helper()
	deadline := time.After(timeout)
	for {
		screen, missing := d.Text(), ""
		flowing := strings.Join(strings.Fields(screen), " ") // so that a wrapped sentence is found
		for _, text := range texts {
			if !strings.Contains(screen, text) && !strings.Contains(flowing, text) {
				missing = text
			}
		}
		if missing == "" {
			return screen
		}
		if d.pending == 0 {
			d.t.Fatalf("the screen has come to rest without %q:\n%s", missing, screen)
		}
		select {
		case msg := <-d.messages:
			d.pending--
			d.Send(msg)
		case <-deadline:
			d.t.Fatalf("the screen never showed %q:\n%s", missing, screen)
		}
	}
}

// Monkey sends seeded random keys, clicks and sizes down to 1 by 1, and fails if a
// frame is ever larger than the terminal. It presses only the keys given or, given
// none, whichever the screen on top offers at that moment.
func (d *Driver) Monkey(seed uint64, events int, keys ...string) {
	d.t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	buttons := []tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonWheelUp, tea.MouseButtonWheelDown}
	for range events {
		switch n := random.IntN(12); {
		case d.Quit:
			return
		case n == 0:
			d.Resize(1+random.IntN(1<<random.IntN(9)), 1+random.IntN(1<<random.IntN(7)))
		case n == 1:
			d.Resize(80+random.IntN(80), 24+random.IntN(24))
		case n < 4: // not on the last line, which has the key that quits
			d.Send(tea.MouseMsg{X: random.IntN(d.width), Y: random.IntN(d.height) - 1, Button: buttons[random.IntN(3)], Action: tea.MouseActionPress})
		case len(keys) > 0:
			d.Press(keys[random.IntN(len(keys))])
		default:
			offered := d.offered()
			d.Press(offered[random.IntN(len(offered))])
		}
		select {
		case msg := <-d.messages:
			d.pending--
			d.Send(msg)
		default:
		}
		lines := strings.Split(d.App.View(), "\n")
		for _, line := range lines {
			if len(lines) > d.height || ansi.StringWidth(line) > d.width {
				d.t.Fatalf("a frame does not fit %d by %d:\n%s", d.width, d.height, strings.Join(lines, "\n"))
			}
		}
	}
}

// offered returns the keys of the screen on top, and a few that are of use on any.
func (d *Driver) offered() []string {
	keys, names := d.App.Keys(), []string{"enter", "esc", "?", "ctrl+t"}
	if keys.Typing {
		names = append(names, "enter", "backspace", "0", "7", "-", "x", "界")
	}
	for _, binding := range slices.Concat(keys.Main, keys.More) {
		names = append(names, binding.Keys()...)
	}
	return names
}
