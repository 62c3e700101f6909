package stepper

import (
	"fmt"
	"math"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	truthKey   = ui.Bind("t", "truth", "t")
	placeKey   = ui.Bind("i/j/k/l", "select on the board", "i", "j", "k", "l")
	likelyKey  = ui.Bind("m", "select the likeliest again", "m")
	rivalKey   = ui.Bind("c", "the other filter's map", "c")
	subjectKey = ui.Bind("n", "stay with the next hidden thing, or follow them all", "n")
)

// The room that the belief lens would like.
const (
	beliefWidth  = 56
	beliefHeight = 19
)

// none is the choice that follows the filter: of hypotheses the likeliest, of
// subjects the one being updated.
const none = -1

// beliefs is the belief lens: the sum for one hypothesis, the likely ones as bars,
// and entropy over time. What is selected stays so from step to step, so that one
// cell can be watched through a whole run.
type beliefs struct {
	chosen, subject     int
	first, rows         int // of the list, as last drawn
	revealed, reference bool
	world               world

	recording lens.Recording
	position  int
	view      lens.BeliefView
	truth     *lens.Truth // of the subject shown, if it is revealed and known
}

func newBeliefs(w world) panel { return &beliefs{chosen: none, subject: none, world: w} }

func (b *beliefs) moved() {}

func (b *beliefs) keys() []key.Binding {
	v := &b.view
	return []key.Binding{
		ui.When(!v.Observed, truthKey), selectKey, ui.When(v.ReferenceName != "", rivalKey), pageKey,
		ui.When(v.Adapter.Place != nil, placeKey), likelyKey, ui.When(len(v.Adapter.Subjects) > 1, subjectKey),
	}
}

func (b *beliefs) about() string {
	text := "Predict moves the belief by the model, which gives the prior. Observe gives the likelihood of the reading under " +
		"each hypothesis. Correct multiplies the two, and divides by the sum of all such products, the normaliser. "
	if b.view.Particles > 0 {
		text += "Resample draws the particles anew by their weights. "
	}
	if b.view.Observed {
		text += "The column named exact is the exact step from your own belief before it. "
	}
	if len(b.view.Scene.Areas) > 0 {
		text += "The outline on the board holds the places that fit the reading. "
	}
	return text + "Entropy is how unsure the belief is: 0 bits is certainty."
}

// gone reports whether the subject is followed no more, as a ghost that has been eaten.
func (b *beliefs) gone() bool { return !b.view.Observed && slices.Max(b.view.Belief) == 0 }

// selected returns the hypothesis whose sum is shown.
func (b *beliefs) selected() int {
	if b.chosen == none || b.chosen >= len(b.view.Belief) {
		if b.view.Departure != nil {
			return b.view.Departure.Hypothesis
		}
		if b.view.Ranked && len(b.view.Order) > 0 {
			return b.view.Order[0]
		}
		return slices.Index(b.view.Belief, slices.Max(b.view.Belief))
	}
	return b.chosen
}

func (b *beliefs) press(k tea.KeyMsg) bool {
	switch {
	case b.recording == nil:
		return false
	case key.Matches(k, truthKey) && !b.view.Observed: // a program on its own has no referee
		b.revealed = !b.revealed
	case key.Matches(k, rivalKey):
		b.reference = !b.reference
	case key.Matches(k, likelyKey):
		b.chosen = none
	case key.Matches(k, subjectKey):
		b.nextSubject()
	case key.Matches(k, selectKey):
		b.move(ui.Direction(k))
	case key.Matches(k, pageKey):
		b.move(ui.Direction(k) * max(1, b.rows))
	case key.Matches(k, placeKey):
		b.walk(map[string]scene.Point{"i": {Y: -1}, "k": {Y: 1}, "j": {X: -1}, "l": {X: 1}}[k.String()])
	default:
		return false
	}
	return true
}

// nextSubject goes through the subjects, and after the last back to following.
func (b *beliefs) nextSubject() {
	b.subject++
	if b.subject >= len(b.view.Adapter.Subjects) {
		b.subject = none
	}
	b.chosen, b.position = none, 0
}

// move moves the selection along the list.
func (b *beliefs) move(by int) {
	if order := b.view.Order; len(order) > 0 {
		b.chosen = order[max(0, min(slices.Index(order, b.selected())+by, len(order)-1))]
	}
}

// walk selects the nearest hypothesis in a direction on the screen, and prefers one straight ahead.
func (b *beliefs) walk(way scene.Point) {
	if b.view.Adapter.Place == nil {
		return
	}
	if b.view.Scene.YUp {
		way.Y = -way.Y
	}
	b.pick(b.view.Adapter.Place(b.selected()), func(dx, dy float64) float64 {
		if ahead := dx*way.X + dy*way.Y; ahead > 0 {
			return ahead + 4*math.Abs(dx*way.Y+dy*way.X)
		}
		return math.Inf(1)
	})
}

func (b *beliefs) click(at scene.Point) {
	if b.view.Adapter.Place != nil {
		b.pick(at, math.Hypot)
	}
}

// pick selects the hypothesis at the least distance from a place, if any is at a finite one.
func (b *beliefs) pick(from scene.Point, distance func(dx, dy float64) float64) {
	least := math.Inf(1)
	for h := range b.view.Belief {
		at := b.view.Adapter.Place(h)
		if d := distance(at.X-from.X, at.Y-from.Y); d < least {
			b.chosen, least = h, d
		}
	}
}

func (b *beliefs) read(recording lens.Recording, position, _ int) panelView {
	if recording != b.recording || position != b.position {
		b.recording = recording
		b.position = position
		b.view = recording.(*lens.BeliefRecording).View(position, b.subject)
	}
	v, h := &b.view, b.selected()
	s := panelView{title: "Belief about " + v.Adapter.Subjects[v.Subject], scene: v.Scene, selected: v.Adapter.Label(h)}
	s.width, s.height = beliefWidth, beliefHeight
	if b.gone() {
		return panelView{title: s.title, scene: v.Scene, width: s.width, height: s.height}
	}
	if b.reference && v.Reference != nil {
		s.scene = recording.(*lens.BeliefRecording).ReferenceScene(position, v.Subject)
		s.board = "Board, by the " + v.ReferenceName + " column"
	}
	entropy := text.Number(v.Entropy) + " bits"
	if entropy == "1 bits" {
		entropy = "1 bit"
	}
	s.counters = []scene.Fact{{Name: "entropy", Value: entropy}, {Name: v.Adapter.Label(h), Value: b.sum(h)}}
	s.scene.Pieces = slices.Clip(s.scene.Pieces)
	s.scene.Legend = slices.Clip(s.scene.Legend)
	if v.Adapter.Place != nil && v.Scene.Width > 0 {
		s.scene.Focus = v.Adapter.Place(h)
		s.scene.Pieces = append(s.scene.Pieces, scene.Piece{At: s.scene.Focus, Role: scene.Selected})
		s.scene.Legend = append(s.scene.Legend, scene.Key{Role: scene.Selected, Text: "selected"})
	}
	b.truth = nil
	if b.revealed && !v.Observed {
		b.reveal(&s)
	}
	return s
}

// reveal adds the truth, which comes from the referee and never from the recording.
func (b *beliefs) reveal(s *panelView) {
	var all []lens.Truth
	if world, ok := b.world().(games.Revealer); ok {
		all = world.Truth()
	}
	fact := scene.Fact{Name: "truth", Value: "unknown"}
	if b.view.Subject < len(all) {
		b.truth = &all[b.view.Subject]
		fact.Value = b.truth.Label
		if b.truth.Piece != nil {
			s.scene.Pieces = append(s.scene.Pieces, *b.truth.Piece)
			s.scene.Legend = append(s.scene.Legend, scene.Key{Role: b.truth.Piece.Role, Text: "truth"})
		}
	}
	s.counters = slices.Insert(s.counters, 1, fact)
}

// numbers returns a hypothesis's prior, likelihood and posterior, each empty until it is known.
func (b *beliefs) numbers(h int) (prior, likelihood, posterior string) {
	v := &b.view
	if v.Likelihood != nil {
		likelihood = lens.Probability(v.Likelihood[h])
		if v.Particles > 0 && v.Prior[h] == 0 {
			likelihood = "–" // no particle was there to be weighed
		}
	}
	if v.Posterior != nil {
		posterior = lens.Probability(v.Posterior[h])
	}
	return lens.Probability(v.Prior[h]), likelihood, posterior
}

// sum writes Bayes' rule for a hypothesis, as far as the update has come.
func (b *beliefs) sum(h int) string {
	switch prior, likelihood, posterior := b.numbers(h); {
	case likelihood == "", posterior != "" && b.view.Normaliser == 0:
		return prior
	case posterior == "":
		return prior + " × " + likelihood
	default:
		return fmt.Sprintf("%s × %s / %s %s %s", prior, likelihood, lens.Probability(b.view.Normaliser), b.equality(h), posterior)
	}
}

// equality is the sign before a posterior, which a program may have got wrong.
func (b *beliefs) equality(h int) string {
	v := &b.view
	if v.Departure != nil && v.Posterior != nil && v.Reference != nil && lens.Probability(v.Posterior[h]) != lens.Probability(v.Reference[h]) {
		return "≠"
	}
	return "="
}
