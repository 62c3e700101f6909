package experiments

import (
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

// specSource is the file that a spec was read from, kept so that a refusal can name
// the line. It is empty for a spec that was built in code.
type specSource struct{ file, text string }

// beside returns the path of ref as seen from the spec file.
func (o specSource) beside(ref string) string {
	path := filepath.Join(filepath.Dir(o.file), ref)
	if !hasFolder(path) {
		path = "." + string(filepath.Separator) + path
	}
	return path
}

// atKey places err on the line that sets key, or else on the file.
func (o specSource) atKey(key string, err error) error {
	return o.errorAt(o.line(`(^|[\[{,.])\s*["']?`+regexp.QuoteMeta(key)+`["']?\s*[=\].]`), err)
}

// atValue places err on the line that holds value. A value that is not in the
// file came from elsewhere, such as a flag, and its error is left alone.
func (o specSource) atValue(value string, err error) error {
	if line := o.lineOfValue(value); line > 0 {
		return o.errorAt(line, err)
	}
	return err
}

func (o specSource) lineOfValue(value string) int {
	return o.line(`["']` + regexp.QuoteMeta(value) + `["']`)
}

func (o specSource) line(pattern string) int {
	re, err := regexp.Compile("(?i)" + pattern)
	if err != nil {
		return 0
	}
	for i, line := range strings.Split(o.text, "\n") {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") && re.MatchString(line) {
			return i + 1
		}
	}
	return 0
}

func (o specSource) errorAt(line int, err error) error {
	if refusal, ok := errors.AsType[*input.Error](err); ok && refusal.File == "" && o.file != "" {
		return input.At(o.file, line, "%s", refusal.Cause)
	}
	return err
}
