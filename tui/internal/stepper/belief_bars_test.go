package stepper

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

// styles is hypotheses that are not places and never change. A reading is a density for each.
type styles struct{}

func (styles) Prior() []float64                             { return []float64{0.5, 0.25, 0.25} }
func (styles) Transitions(from int) []belief.Transition     { return []belief.Transition{{To: from, P: 1}} }
func (styles) Likelihood(reading [3]float64, h int) float64 { return reading[h] }

// lone is a screen of one panel, at the end of a recording.
type lone struct {
	panel
	recording lens.Recording
}

func (l lone) Init() tea.Cmd { return nil }
func (l lone) Keys() ui.Keys { return ui.Keys{} }

func (l lone) Update(msg tea.Msg) tea.Cmd {
	if k, ok := msg.(tea.KeyMsg); ok {
		l.press(k)
	}
	return nil
}

func (l lone) Draw(c ui.Canvas) {
	l.read(l.recording, l.recording.Len(), c.H)
	l.draw(c)
}

func TestHypothesesThatAreNotPlacesAreBarsInTheirOwnOrder(t *testing.T) {
	names := []string{"random", "greedy", "copies the last move of its opponent"}
	recorder := lens.BeliefRecorder{Adapter: lens.BeliefAdapter{Subjects: []string{"the opponent"}, Noun: "style", Label: func(h int) string { return names[h] }}}
	filter := belief.NewExact(styles{})
	recording := recorder.Watch(&lens.Watch{}, scene.Scene{}, [][]float64{filter.Belief()})
	filter.Update([3]float64{0.000123, 0.000738, 1e-120}, recording.Observer(0, lens.Reading{Label: "rock"}))

	d := uitest.Start(t, uitest.Plain(), lone{newBeliefs(func() games.State { return nil }), recording})
	for _, width := range []int{80, leastPanel - 2} {
		d.Resize(width, 20)
		lines := strings.Split(d.See("reading rock", "greedy, the likeliest style", "0.000246", "0.75 "), "\n")[2+sumHeight+1:]
		short, long := strings.Count(lines[0], "▆"), strings.Count(lines[1], "▆")
		if strings.Contains(d.Text(), "pos…") || !strings.Contains(lines[0], "random") || short == 0 || long < 2*short || !strings.Contains(lines[2], " 1.0e-117") {
			t.Errorf("at a width of %d:\n%s", width, d.Text())
		}
	}
	d.Monkey(1, 200, "up", "down", "pgdown", "t", "n", "m", "i", "l")
}
