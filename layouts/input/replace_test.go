package input

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	if IsFile(path) || IsFile(filepath.Dir(path)) {
		t.Error("a missing file or a folder is taken for a file")
	}
	if err := ReplaceFile(path, []byte("old")); err != nil || !IsFile(path) {
		t.Fatal(err)
	}
	for _, c := range []struct {
		failure error
		want    string
	}{{errors.New("cut short"), "old"}, {nil, "new"}} {
		err := ReplaceFileFunc(path, func(w io.Writer) error {
			_, _ = io.WriteString(w, "new")
			return c.failure
		})
		if got := string(Head(path)); !errors.Is(err, c.failure) || got != c.want {
			t.Errorf("got %q and %v, want %q and %v", got, err, c.want, c.failure)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("temporary files are left: %v", entries)
	}
}

func TestOnlyAPlainFileIsReplaced(t *testing.T) {
	dir := t.TempDir()
	refused := []string{"", dir}
	link := filepath.Join(dir, "link")
	if os.Symlink("elsewhere", link) == nil { // Windows may not allow it
		refused = append(refused, link)
	}
	for _, path := range refused {
		if err := ReplaceFile(path, []byte("new")); err == nil {
			t.Errorf("%q was replaced", path)
		}
	}
}
