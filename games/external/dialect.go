package external

import (
	"encoding/json"
	"io/fs"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/observe"
)

// Dialect is a game's side of the protocol, for one seat of one match.
type Dialect struct {
	// StandIn has a folder "python" of modules, which are found before any of the same name on disk.
	// Entry is the one whose function load(start) returns the agent; see frontier_host.py.
	StandIn fs.FS
	Entry   string

	// Setup is sent once, and what View returns before each decision and after the last. If View is nil, that is the turn's own view.
	Setup any
	View  func(turn *games.Turn) any
	// Action decodes an answer. An error makes it junk, which costs that decision.
	Action func(turn *games.Turn, answer json.RawMessage) (games.Action, error)
	// Observer, which may be nil, returns the observer of a watched decision for a game that can draw the program's states.
	Observer func(turn *games.Turn, s observe.Subject) *observe.Observer
	// EventHandler, if set, gets the events of a watched decision in place of any observer.
	EventHandler func(turn *games.Turn) func(event json.RawMessage) error

	// SurvivesFaults makes an exception, a late answer or an exit cost one decision, and not the game.
	SurvivesFaults bool
	// Overtime is how long, over a whole match, late decisions may run on. Their answers are
	// lost all the same, but the program keeps what it worked out.
	Overtime time.Duration
	// MaxLateAnswers is how many late answers in a row a program may give if SurvivesFaults is set; 0 means 10.
	MaxLateAnswers int
	// Replacement, if not nil, is played at every step for a program that cannot be loaded.
	Replacement games.Action
	// Budget, if not 0, is the most time for all decisions together.
	Budget time.Duration
	// Memory is the most bytes that the program may hold; 0 means 2 GiB.
	Memory int64
}

const defaultMemory = 2 << 30
