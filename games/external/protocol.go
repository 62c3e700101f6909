package external

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

// protocol is the version of the messages below. New fields do not change it.
const protocol = 1

const (
	// backstop is how many times its limit a decision may take on the wall clock when
	// it is charged by processor time, or is being recorded.
	backstop = 10
	// grace is how long a late program is given to say where it was, before it is killed.
	grace = time.Second
	// checkEvery is how often a busy program's time and memory are looked at.
	checkEvery     = 25 * time.Millisecond
	longestMessage = 8 << 10 // of an error, in bytes
)

func stretched(limit time.Duration) time.Duration { return min(limit, 1000*time.Hour) * backstop }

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

// await reads events until a reply of the wanted type comes, and returns the time to
// charge for it. After a failure the child is left running only if it can be asked again.
func (a *agent) await(ctx context.Context, want string, limit time.Duration, think func(json.RawMessage) error) (reply, time.Duration, error) {
	c, clock := a.child, startClock(a.child, a.guest.ChargeCPU)
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	if want == "done" {
		c.hangUp()
	}
	optional := want == "done" && a.guest.Path == "" // a command need not answer that
	kill := func(err error) (reply, time.Duration, error) {
		spent := clock.spent()
		_ = a.Close()
		return reply{}, spent, err
	}
	for {
		select {
		case <-ctx.Done():
			return kill(ctx.Err())
		case <-ticker.C:
			if optional && clock.wall() > grace {
				return kill(nil)
			}
			if more := a.overtime + grace; clock.spent() > limit+more || clock.wall() > stretched(limit)+more {
				a.overtime = 0
				return kill(late(limit, ""))
			}
			if c.memory() > a.dialect.Memory {
				return kill(&failure{tooLarge, fmt.Sprintf("took more than its %s MB of memory", lens.Count(int(a.dialect.Memory>>20))), ""})
			}
		case line, open := <-c.lines:
			if !open && optional {
				return kill(nil)
			} else if !open {
				return kill(&failure{broken, c.fate(), a.output.tail()})
			}
			r, err := hear(line, want, think)
			switch {
			case err != nil && optional:
			case err != nil:
				return kill(err)
			case r.Type != "events":
				spent := clock.spent()
				if c.drain(); r.Seconds != nil && a.guest.Path != "" {
					spent = time.Duration(*r.Seconds * float64(time.Second))
				}
				return r, spent, r.failure(spent, limit)
			}
		}
	}
}

// hear decodes a line and passes on its events.
func hear(line []byte, want string, think func(json.RawMessage) error) (r reply, err error) {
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

// clock times a child from outside.
type clock struct {
	child     *child
	began     time.Time
	byCPU     bool
	cpuBefore time.Duration
}

func startClock(c *child, byCPU bool) clock {
	k := clock{child: c, began: time.Now()}
	if byCPU {
		k.cpuBefore, k.byCPU = c.cpu()
	}
	return k
}

func (k clock) wall() time.Duration { return time.Since(k.began) }

func (k clock) spent() time.Duration {
	if k.byCPU {
		if now, known := k.child.cpu(); known {
			return max(0, now-k.cpuBefore)
		}
	}
	return k.wall()
}
