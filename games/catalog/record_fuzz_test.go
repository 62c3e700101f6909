package catalog

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/frontier/frontier/games"
)

func storedRecords(t testing.TB) (texts []string) {
	paths, _ := filepath.Glob("../../cmd/frontier/testdata/stored/records/*")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(data))
	}
	if len(texts) == 0 {
		t.Fatal("there are no stored records")
	}
	return texts
}

// showRecord holds that a record which opens can be shown at every step.
func showRecord(t *testing.T, path, text string) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%v, on\n%s", cause, text)
		}
	}()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	record, err := games.OpenRecord(path, All())
	if refused(t, err) {
		return
	}
	for step := range record.Steps() + 1 {
		s := record.At(step)
		s.Scene()
		for seat := range record.Result().Players {
			s.Standing(seat)
		}
	}
}

func FuzzRecord(f *testing.F) {
	for _, text := range storedRecords(f) {
		f.Add(text)
	}
	path := filepath.Join(f.TempDir(), "record.jsonl")
	f.Fuzz(func(t *testing.T, text string) { showRecord(t, path, text) })
}

// Random bytes seldom leave JSON whole, so here each value in turn is replaced by a wrong one.
func TestARecordWithAnyOneValueWrong(t *testing.T) {
	path := filepath.Join(t.TempDir(), "record.jsonl")
	for pattern, wrong := range map[string][]string{
		`[:,\[](-?\d[\d.]*)`:  {"-1", "99999"},
		`[:,\[]("\w+")[,\]}]`: {`""`, "null"},
		`(\[[^\[\]]*\])`:      {"[]", "[null]"},
		`(\{[^{}]*\})`:        {"{}", "null"},
		`(,[^,\[\]{}]+)\]`:    {"", ",0,0"},
	} {
		for _, text := range storedRecords(t) {
			for _, at := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(text, -1) {
				for _, value := range wrong {
					showRecord(t, path, text[:at[2]]+value+text[at[3]:])
				}
			}
		}
	}
}
