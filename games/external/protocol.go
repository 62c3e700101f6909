package external

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
)

// protocol is the version of the messages below. New fields do not change it.
const protocol = 1

// longestMessage is the most bytes of an error that are kept.
const longestMessage = 8 << 10

type startMessage struct {
	Type     string       `json:"type"`
	Protocol int          `json:"protocol"`
	Game     string       `json:"game"`
	Layout   string       `json:"layout"`
	Seat     int          `json:"seat"`
	Seed     uint32       `json:"seed"`
	Options  games.Values `json:"options"`
	Clock    string       `json:"clock"`
	Setup    any          `json:"setup,omitempty"`
	Path     string       `json:"path,omitempty"` // for a stand-in
	Settings string       `json:"settings,omitempty"`
}

type question struct {
	Type      string  `json:"type"`
	Step      int     `json:"step"`
	View      any     `json:"view"`
	TimeLimit float64 `json:"time_limit"`
	Overtime  float64 `json:"overtime,omitempty"`
	MaxNodes  int     `json:"max_nodes,omitempty"`
	Watch     string  `json:"watch,omitempty"`
}

type reply struct {
	Type      string            `json:"type"`
	Action    json.RawMessage   `json:"action"`
	Events    []json.RawMessage `json:"events"`
	Message   string            `json:"message"`
	Expanded  *int64            `json:"expanded"`
	Generated int64             `json:"generated"`

	// Only a stand-in sends these.
	Uncounted int64    `json:"uncounted"`
	Seconds   *float64 `json:"seconds"` // inside the student's code, by the match's clock
	Limit     string   `json:"limit"`   // of an error: "time" or "nodes"
	Python    string   `json:"python"`  // the interpreter's own path
}

// failure is a decision that a program did not deliver.
type failure struct {
	kind            failureKind
	summary, detail string
}

type failureKind int

const (
	broken failureKind = iota
	tooLate
	tooLarge
)

func (f *failure) Error() string {
	detail := strings.TrimSpace(f.detail)
	if over := len(detail) - longestMessage; over > 0 {
		detail = "…" + strings.ToValidUTF8(detail[over:], "")
	}
	return strings.TrimSpace(f.summary + "\n" + detail)
}

func late(limit time.Duration, where string) *failure {
	return &failure{tooLate, fmt.Sprintf("gave no answer within the time limit of %v", limit), where}
}

// hear decodes a line and passes on its events.
func hear(line []byte, want string, think func(json.RawMessage) error) (r reply, err error) {
	if len(line) == 0 {
		return r, &failure{broken, fmt.Sprintf("wrote a line of more than %d MB; end each message with a newline, and spread many events over several messages", longestLine>>20), ""}
	}
	if json.Unmarshal(line, &r) != nil || r.Type != want && r.Type != "events" && r.Type != "error" {
		const shown = 120
		return r, &failure{broken, fmt.Sprintf("wrote %q where a message of type %q was due; anything else belongs on standard error",
			line[:min(len(line), shown)], want), ""}
	}
	for _, event := range r.Events {
		if err := think(event); err != nil {
			return r, &failure{broken, "sent an event that cannot be: " + err.Error(), ""}
		}
	}
	return r, nil
}

// failure returns what is wrong with a reply that came in good order, or nil.
func (r reply) failure(spent, limit time.Duration) error {
	summary, detail, _ := strings.Cut(r.Message, "\n")
	switch {
	case r.Limit == "time":
		return late(limit, detail)
	case r.Limit != "":
		return &failure{tooLarge, summary, detail}
	case r.Type == "error":
		return &failure{broken, cmp.Or(summary, "failed"), detail}
	case spent > limit:
		return late(limit, "")
	}
	return nil
}
