package export

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/scene"
)

func stepSaying(number int, sentence string) Step {
	return Step{Number: number, Sides: []Side{{Board: scene.Scene{Width: 2, Height: 2}, Ending: sentence}}}
}

func TestAPageOfStepsThatDoNotCompressEndsUnderThreeMegabytes(t *testing.T) {
	var d Document
	for number := range 1000 {
		var noise strings.Builder
		for range 200 {
			noise.WriteString(rand.Text())
		}
		d.Steps = append(d.Steps, stepSaying(number, noise.String()))
	}
	path := filepath.Join(t.TempDir(), "page.html")
	saved, err := Save(t.Context(), d, Options{Path: path})
	page, _ := os.ReadFile(path)
	if err != nil || len(page) >= 3_000_000 || len(page) < 2_900_000 || saved.Last == 999 {
		t.Fatalf("%d bytes, %+v, %v", len(page), saved, err)
	}
	if !strings.Contains(saved.Note, "under 3 MB") || !strings.Contains(string(page), saved.Note) {
		t.Errorf("the note is %q", saved.Note)
	}
}

func TestAnEditedExportAndALinkToAnothersFileAreLeftAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	d := Document{Steps: []Step{stepSaying(1, "As exported.")}}
	if _, err := Save(t.Context(), d, Options{Path: "step.svg"}); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile("step.svg")
	edited := strings.Replace(string(data), "As exported.", "As improved.", 1)
	if err := os.WriteFile("step.svg", []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	names := []string{"step.svg"}
	if os.Symlink("step.svg", "link.svg") == nil && os.Symlink("missing", "broken.svg") == nil { // which Windows may not allow
		names = append(names, "link.svg", "broken.svg")
	}
	for _, name := range names {
		_, err := Save(t.Context(), d, Options{Path: name})
		data, _ = os.ReadFile("step.svg")
		if err == nil || !strings.Contains(err.Error(), "left alone") || string(data) != edited {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRanges(t *testing.T) {
	for typed, want := range map[string][2]int{"0-0": {0, 0}, "10-200": {10, 200}, "1,000 - 1,200": {1000, 1200}, "7-": {7, ToTheEnd}} {
		first, last, err := ParseRange(typed)
		if err != nil || [2]int{first, last} != want {
			t.Errorf("%q is %d to %d: %v", typed, first, last, err)
		}
	}
	for _, typed := range []string{"", "7", "-7", "-", "9-3", "1--2", "a-b", "1-2-3", "1-99999999999"} {
		if _, _, err := ParseRange(typed); err == nil {
			t.Errorf("%q is taken for a range", typed)
		}
	}
}

// FuzzRange holds that a range which is accepted runs forwards, and reads the same when it is written out.
func FuzzRange(f *testing.F) {
	f.Add("1,000 - 2,000")
	f.Add("10-")
	f.Fuzz(func(t *testing.T, typed string) {
		first, last, err := ParseRange(typed)
		if err != nil {
			return
		}
		written := strings.TrimSuffix(fmt.Sprintf("%d-%d", first, last), strconv.Itoa(ToTheEnd))
		from, to, err := ParseRange(written)
		if first < 0 || last < first || err != nil || from != first || to != last {
			t.Errorf("%q reads as %s, and that as %d-%d, %v", typed, written, from, to, err)
		}
	})
}
