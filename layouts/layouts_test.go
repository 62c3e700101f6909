package layouts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLookupOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"course/small.lay", "small.lay", "medium.lay", "mine.lay"} {
		if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte("x\r\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	shelf := Shelf{Game: "pacman", Extension: ".lay", Folders: []string{"course"}}
	for ref, want := range map[string]string{
		"small":        filepath.Join("course", "small.lay"),
		"small.lay":    "small.lay",
		"medium":       BuiltIn,
		"LARGE.LAY":    BuiltIn,
		"./medium":     "./medium.lay",
		"mine":         "mine.lay",
		"course/small": "course/small.lay",
	} {
		got, err := shelf.Find(ref)
		if err != nil || got.Source != want || got.OnDisk() && got.Text != "x\n" {
			t.Errorf("Find(%q) = %+v, %v; want source %s", ref, got, err, want)
		}
	}
	for ref, want := range map[string]string{
		"meduim": `did you mean "medium"`, "nowhere/a.lay": "no such file", "b.lay": "no such file", "./course": "folder",
	} {
		if _, err := shelf.Find(ref); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Find(%q): got %v, want %q", ref, err, want)
		}
	}
}
