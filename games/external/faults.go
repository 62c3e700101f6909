package external

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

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
