package tour

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/layouts/input"
)

// FuzzLesson holds that any text is a lesson or is refused as bad input.
func FuzzLesson(f *testing.F) {
	paths, _ := filepath.Glob("lessons/*")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	noPaths := strings.NewReplacer("/", "", `\`, "", "..", "")
	f.Fuzz(func(t *testing.T, text string) {
		text, err := input.Decode("lesson.toml", []byte(text))
		if err == nil {
			_, err = parse(catalog, "lesson.toml", noPaths.Replace(text), "")
		}
		if _, refused := errors.AsType[*input.Error](err); err != nil && !refused {
			t.Fatal(err)
		}
	})
}
