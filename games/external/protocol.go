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

type startMessage struct {
	Type      string       `json:"type"`
	Protocol  int          `json:"protocol"`
	Game      string       `json:"game"`
	Layout    string       `json:"layout"`
	Seat      int          `json:"seat"`
	Seed      uint32       `json:"seed"`
	Options   games.Values `json:"options"`
	Clock     string       `json:"clock"`
	Setup     any          `json:"setup,omitempty"`
	Path      string       `json:"path,omitempty"` // for a stand-in
	Settings  string       `json:"settings,omitempty"`
	Watched   bool         `json:"watched,omitempty"`    // its files are to be loaded so that a log can be kept
	CycleRate float64      `json:"cycle_rate,omitempty"` // for its clock
}

type request struct {
	Type      string      `json:"type"`
	Step      int         `json:"step"`
	View      any         `json:"view"`
	TimeLimit float64     `json:"time_limit"`
	Overtime  float64     `json:"overtime,omitempty"`
	MaxNodes  int         `json:"max_nodes,omitempty"`
	Watch     string      `json:"watch,omitempty"`
	Log       *logRequest `json:"log,omitempty"` // for a stand-in
}

// replyTypes has the type of the message that answers each type of request.
var replyTypes = map[string]string{"act": "action", "end": "done"}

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

// decodeReply decodes a line and passes on its events.
func decodeReply(line []byte, want string, handleEvent func(json.RawMessage) error) (r reply, err error) {
	if len(line) == 0 {
		return r, &failure{games.Crashed, fmt.Sprintf("wrote a line of more than %d MB; end each message with a newline, and spread many events over several messages", maxLineSize>>20), ""}
	}
	if json.Unmarshal(line, &r) != nil || r.Type != want && r.Type != "events" && r.Type != "error" {
		const shown = 120
		return r, &failure{games.Crashed, fmt.Sprintf("wrote %q where a message of type %q was due; anything else belongs on standard error",
			line[:min(len(line), shown)], want), ""}
	}
	for _, event := range r.Events {
		if err := handleEvent(event); err != nil {
			return r, &failure{games.Crashed, "sent an event that cannot be: " + err.Error(), ""}
		}
	}
	return r, nil
}

// failure returns what is wrong with a well-formed reply, or nil.
func (r reply) failure(spent, limit time.Duration) error {
	summary, detail, _ := strings.Cut(r.Message, "\n")
	switch {
	case r.Limit == "time":
		return lateFailure(limit, detail)
	case r.Limit != "":
		return &failure{games.OverBudget, summary, detail}
	case r.Type == "error":
		return &failure{games.Crashed, cmp.Or(summary, "failed"), detail}
	case spent > limit:
		return lateFailure(limit, "")
	}
	return nil
}
