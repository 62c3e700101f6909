package external

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/cpuclock"
	"github.com/frontier/frontier/layouts/text"
)

const (
	// gracePeriod is how long a late program is given to say where it was, before it is killed.
	gracePeriod = time.Second
	// checkEvery is how often a busy program's time and memory are looked at.
	checkEvery = 25 * time.Millisecond
)

// wallLimit returns the wall-clock limit of a decision that is charged by processor time, or is being recorded.
func wallLimit(limit time.Duration) time.Duration {
	return min(limit, 1000*time.Hour) * cpuclock.WallFactor
}

// await reads events until a reply of the wanted type comes, and returns the time to
// charge for it. After a failure the child is left running only if it can be asked again.
func (a *Agent) await(ctx context.Context, want string, limit time.Duration, l listener) (reply, time.Duration, error) {
	c := a.child
	clock := startClock(cpuclock.Wall, c.cpu, a.process.ChargeCPU)
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	if want == "done" {
		c.closeInput()
	}
	optional := want == "done" && a.process.Path == "" // a command need not answer that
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
			l.tick()
			if optional && clock.wall() > gracePeriod {
				return kill(nil)
			}
			if clock.isPast(limit, a.overtime+gracePeriod) {
				a.overtime = 0
				return kill(lateFailure(limit, a.lateHint()))
			}
			if a.memory.exceededBy(c.group) {
				return kill(a.memoryFailure())
			}
		case line, open := <-c.lines:
			if !open && optional {
				return kill(nil)
			} else if !open {
				return kill(&failure{games.Crashed, c.exitReason(), a.output.tail()})
			}
			r, err := decodeReply(line, want, l.event)
			switch {
			case err != nil && optional: // a command may write anything after its game
			case err != nil:
				return kill(err)
			case r.Type != "events":
				spent := clock.spent()
				c.prints.drain()
				if r.Type == "action" && a.memory.exceededBy(c.group) { // quick decisions never meet the ticker
					return kill(a.memoryFailure())
				}
				if r.Seconds != nil && a.process.Path != "" {
					spent = time.Duration(*r.Seconds * float64(time.Second))
				}
				return r, spent, r.failure(spent, limit)
			}
		}
	}
}

func (a *Agent) memoryFailure() *failure {
	return &failure{games.OverBudget, fmt.Sprintf("took more than its %s MB of memory", text.Count(int(a.memory.bytes>>20))), ""}
}

// lateHint says what may keep a command's answer from arriving.
func (a *Agent) lateHint() string {
	if a.process.Path != "" {
		return ""
	}
	return "If it has answered, the answer is waiting in a buffer: end each line with a newline, and flush standard output after it."
}

// Under a SurvivesFaults dialect, a program is no longer asked once it has been started maxStarts
// times, or has been late MaxLateAnswers times in a row. Its remaining decisions are lost at once.
const (
	maxStarts      = 4
	defaultMaxLate = 10
)

// maxErrorSize is the most bytes of an error that are kept.
const maxErrorSize = 8 << 10

// failure is a decision that a program did not deliver.
type failure struct {
	kind            games.RemarkKind // Crashed, Late or OverBudget
	summary, detail string
}

// RemarkKind tells the referee what kind of fault this is.
func (f *failure) RemarkKind() games.RemarkKind { return f.kind }

func (f *failure) Error() string {
	detail := strings.TrimSpace(f.detail)
	if over := len(detail) - maxErrorSize; over > 0 {
		detail = "…" + strings.ToValidUTF8(detail[over:], "")
	}
	return strings.TrimSpace(f.summary + "\n" + detail)
}

func lateFailure(limit time.Duration, where string) *failure {
	return &failure{games.Late, fmt.Sprintf("gave no answer within the time limit of %v", limit), where}
}

func isLate(err error) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.kind == games.Late
}

// fault returns the error for the referee, which costs one decision or the game, as the dialect says.
func (a *Agent) fault(err error) error {
	f, _ := errors.AsType[*failure](err)
	if f == nil && a.dialect.Replacement != nil {
		_ = a.Close()
		return &games.Quit{Outcome: games.Failed, Reason: err.Error(), Replacement: a.dialect.Replacement, Cause: err}
	}
	if !a.dialect.SurvivesFaults {
		quit := &games.Quit{Outcome: games.Failed, Reason: err.Error(), Cause: err}
		if f != nil && f.kind != games.Crashed {
			quit.Outcome = games.Limit
		}
		return quit
	}
	if isLate(err) && a.overtime <= 0 {
		a.lateInARow++
	} else {
		a.lateInARow = 0
	}
	switch {
	case f == nil:
		a.disabled = err
	case a.lateInARow == a.dialect.MaxLateAnswers:
		a.disabled = games.WithKind(games.Late, fmt.Errorf("is asked no more, as it was late %d times in a row", a.lateInARow))
	case a.child == nil && a.starts == maxStarts:
		a.disabled = games.WithKind(f.kind, fmt.Errorf("is asked no more, as its process has ended %s", text.Plural(maxStarts, "time")))
	}
	if a.disabled != nil {
		_ = a.Close()
	}
	return err
}
