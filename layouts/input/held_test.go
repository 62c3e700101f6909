package input

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// holdFor makes every rename fail for a while, as Windows does if the file is open.
func holdFor(t *testing.T, duration time.Duration) {
	t.Helper()
	sharingViolation := errors.New("sharing violation")
	until := time.Now().Add(duration)
	isHeld = func(err error) bool { return errors.Is(err, sharingViolation) }
	rename = func(from, to string) error {
		if time.Now().Before(until) {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: sharingViolation}
		}
		return os.Rename(from, to)
	}
	t.Cleanup(func() {
		isHeld = isHeldError
		rename = os.Rename
	})
}

func TestAHeldFileIsWaitedForAndThenNamed(t *testing.T) {
	for _, c := range []struct {
		held          time.Duration
		want, failure string
	}{
		{time.Second, "new", ""},
		{time.Hour, "old", "grades.csv: the file is open in another program"},
	} {
		synctest.Test(t, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "grades.csv")
			if err := ReplaceFile(path, []byte("old")); err != nil {
				t.Fatal(err)
			}
			holdFor(t, c.held)
			err := ReplaceFile(path, []byte("new"))
			if (err == nil) != (c.failure == "") || err != nil && !strings.Contains(err.Error(), c.failure) {
				t.Errorf("held for %v: got the error %v, want %q", c.held, err, c.failure)
			}
			entries, _ := os.ReadDir(filepath.Dir(path))
			if got := string(Head(path)); got != c.want || len(entries) != 1 {
				t.Errorf("held for %v: the file has %q, want %q, and the folder has %v", c.held, got, c.want, entries)
			}
		})
	}
}

func TestAHeldFileThatIsMovedAwayIsNamedByItsOldName(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		holdFor(t, time.Hour)
		err := Move("report.csv", "report-edited.csv")
		if err == nil || !strings.HasPrefix(err.Error(), "cannot move report.csv: the file is open") {
			t.Errorf("got %v", err)
		}
	})
}

func TestOtherFailuresAreNotWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		holdFor(t, 0)
		began := time.Now()
		err := Move(filepath.Join(t.TempDir(), "missing"), "other")
		if !errors.Is(err, os.ErrNotExist) || time.Since(began) != 0 {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
	})
}
