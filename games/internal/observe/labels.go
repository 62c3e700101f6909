package observe

import (
	"encoding/json"
	"hash/maphash"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

var labelSeed = maphash.MakeSeed()

// Labels is the model for states that no game knows. A state is the label that the program has sent.
var Labels = Model[string]{
	Decode: decodeLabel,
	Apply: func(_ string, e Event) (Step[string], error) {
		label, err := decodeLabel(e.State)
		return Step[string]{State: label}, err
	},
	Successors: func(_ string, e Event) (steps []Step[string]) {
		for _, label := range e.Successors {
			steps = append(steps, Step[string]{State: label})
		}
		return steps
	},
	ToMove: func(string) adversarial.Player { return adversarial.Max },
	Mover:  func(string, int) string { return "the player" },
	Search: lens.SearchAdapter[string]{
		Label: func(label string) string { return label },
		Place: func(label string) (scene.Point, uint64) { return scene.Point{}, maphash.String(labelSeed, label) },
	},
	Tree: lens.TreeAdapter[string]{Label: func(label string) string { return label }},
}

func decodeLabel(state json.RawMessage) (label string, err error) {
	err = json.Unmarshal(state, &label)
	return label, err
}
