package ui

import (
	"slices"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/text"
)

// speeds are in steps a second.
var speeds = []int{1, 2, 4, 8, 15, 30, 60, 150, 600, 3000, 15_000, 90_000}

const framesPerSecond = 30

// The keys that mean the same on every screen that moves through time.
var (
	StepKey  = Bind("←/→", "step", "right", "left")
	PlayKey  = Bind("space", "play", " ")
	SpeedKey = Bind("+/-", "speed", "+", "-", "=", "_")
	GoToKey  = Bind("g", "go to", "g")
	JumpKey  = Bind("</>", "jump by a tenth", ">", "<", "shift+right", "shift+left")
	SetupKey = Bind("o", "options", "o")
)

// backKeys are the keys that go back, of each pair that goes back and forth.
var backKeys = []string{"left", "shift+left", "up", "shift+up", "k", "pgup", "home", "shift+tab", ",", "[", "<", "-", "_", "A", "S"}

// Direction returns -1 for the keys of a pair that go back, and otherwise 1.
func Direction(k tea.KeyMsg) int {
	if slices.Contains(backKeys, k.String()) {
		return -1
	}
	return 1
}

// Clock plays steps at a chosen speed. Its ticks carry a tag, so that those from
// before a pause are dropped.
type Clock struct {
	Speed   int // steps a second
	running bool
	tag     int
}

type tickMsg struct {
	clock *Clock
	tag   int
}

// Running reports whether the clock is playing.
func (c *Clock) Running() bool { return c.running }

// Start plays.
func (c *Clock) Start() tea.Cmd {
	c.running = true
	c.tag++
	return c.tick()
}

// Stop pauses.
func (c *Clock) Stop() { c.running = false }

func (c *Clock) tick() tea.Cmd {
	msg := tickMsg{c, c.tag}
	return tea.Tick(time.Second/time.Duration(min(c.Speed, framesPerSecond)), func(time.Time) tea.Msg { return msg })
}

// Update handles the play and speed keys and the clock's own ticks. It returns how
// many steps are due.
func (c *Clock) Update(msg tea.Msg) (steps int, cmd tea.Cmd) {
	k, isKey := msg.(tea.KeyMsg)
	switch {
	case msg == tickMsg{c, c.tag} && c.running:
		return max(1, c.Speed/framesPerSecond), c.tick()
	case isKey && key.Matches(k, PlayKey) && c.running:
		c.Stop()
	case isKey && key.Matches(k, PlayKey):
		return 1, c.Start()
	case isKey && key.Matches(k, SpeedKey):
		i, listed := slices.BinarySearch(speeds, c.Speed)
		if !listed && Direction(k) > 0 { // a game's own pace, which lies below speeds[i]
			i--
		}
		c.Speed = speeds[max(0, min(i+Direction(k), len(speeds)-1))]
		if c.running {
			return 0, c.Start()
		}
	}
	return 0, nil
}

// PlayKey returns the play key, named for what it would do now.
func (c *Clock) PlayKey() key.Binding {
	if c.running {
		return Bind("space", "pause", " ")
	}
	return PlayKey
}

// String says whether the clock is playing, and how fast it would.
func (c *Clock) String() string {
	if c.running {
		return "▶ " + text.Count(c.Speed) + "/s"
	}
	return "paused " + text.Count(c.Speed) + "/s"
}
