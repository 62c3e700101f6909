package experiments

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/moby/sys/atomicwriter"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/frontier/frontier/games"
)

// The files of an experiment's folder.
const (
	specFile    = "spec.toml"
	planFile    = "plan.json"
	resultsFile = "results.jsonl"
	earlierFile = "earlier.jsonl"
	lockFile    = ".lock"
)

var errBusy = errors.New("another batch is running")

// lock makes the folder if need be, and keeps other batches out until unlock.
func lock(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, cannot("create the folder", dir, err)
	}
	path := filepath.Join(dir, lockFile)
	for {
		l := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		got, err := l.TryLock()
		if err != nil {
			return nil, cannot("write in the folder", dir, err)
		}
		if !got {
			return nil, fmt.Errorf("%w in %s; wait for it, or use another folder", errBusy, dir)
		}
		// The last holder may have removed the file between our opening and locking it.
		held, heldErr := l.Stat()
		named, namedErr := os.Stat(path)
		if heldErr != nil || namedErr == nil && os.SameFile(held, named) {
			return func() {
				stillThere := os.Remove(path) != nil // Windows removes no open file
				_ = l.Close()
				if stillThere {
					_ = os.Remove(path)
				}
			}, nil
		}
		_ = l.Close()
		if namedErr != nil && !errors.Is(namedErr, fs.ErrNotExist) {
			return nil, cannot("write in the folder", dir, namedErr)
		}
	}
}

// cannot words a failure of the file system by its cause.
func cannot(action, path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	for above := path; above != filepath.Dir(above); above = filepath.Dir(above) {
		if isFile(above) && (above != path || strings.HasSuffix(action, "folder")) {
			return fmt.Errorf("cannot %s %s: %s is a file (%w); choose another place", action, path, above, err)
		}
	}
	return fmt.Errorf("cannot %s %s: %w", action, path, err)
}

// replaceFile replaces a file atomically, unless it holds that text already.
func replaceFile(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return replaceBytes(path, data)
}

func replaceBytes(path string, data []byte) error {
	if err := atomicwriter.WriteFile(path, data, 0o644); err != nil {
		return cannot("write", path, err)
	}
	return nil
}

// sweep removes the temporary files of replacements that were cut short.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		for _, name := range []string{specFile, planFile, resultsFile, earlierFile} {
			if strings.HasPrefix(entry.Name(), ".tmp-"+name) {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}

// readRuns calls each for every line of a results file, with a nil run if the
// line is none; the line's bytes are valid during the call. It reports whether
// the file can be appended to as it is. A missing file is an empty one.
func readRuns(path string, each func(run *Run, line []byte, number int)) (tidy bool, err error) {
	const longestLine = 64 << 20
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	if err != nil {
		return false, cannot("read", path, err)
	}
	defer func() { _ = file.Close() }()
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), longestLine)
	common := pool{texts: map[string]string{}}
	var plainSize int64 // what the file would measure if we had written these lines
	for number := 1; lines.Scan(); number++ {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		plainSize += int64(len(line)) + 1
		run := new(Run)
		err := json.Unmarshal(line, run)
		if run.Format > games.ResultFormat && run.Key != "" {
			return false, newerFormat(path, number, run.Format)
		}
		if err != nil || cellOf(run) == "" || run.Seat < 0 || run.Seat >= len(run.Players) {
			run = nil
		} else {
			common.share(run)
		}
		each(run, line, number)
	}
	if err := lines.Err(); err != nil {
		return false, cannot("read", path, err)
	}
	info, err := file.Stat()
	if err != nil || info.Size() != plainSize {
		return false, nil
	}
	last := []byte{'\n'}
	_, _ = file.ReadAt(last, max(plainSize-1, 0))
	return last[0] == '\n', nil
}

// pool lets runs share what they have alike, which is most of their size.
type pool struct {
	texts   map[string]string
	options map[string]string // the latest
}

func (p *pool) text(s *string) {
	if known, ok := p.texts[*s]; ok {
		*s = known
	} else {
		p.texts[*s] = *s
	}
}

func (p *pool) share(run *Run) {
	for _, s := range []*string{&run.Game, &run.Layout, &run.LayoutSource} {
		p.text(s)
	}
	for i := range run.Players {
		player := &run.Players[i]
		for _, s := range []*string{&player.Agent, (*string)(&player.Outcome), &player.Conventions, &player.Note} {
			p.text(s)
		}
	}
	if maps.Equal(run.Options, p.options) {
		run.Options = p.options
	}
	p.options = run.Options
}

// encodeRuns returns a line for each run that is not nil.
func encodeRuns(runs []*Run) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	for _, run := range runs {
		if run == nil {
			continue
		}
		if err := encoder.Encode(run); err != nil {
			return nil, fmt.Errorf("a result of %s cannot be stored: %w", run.Players[0].Agent, err)
		}
	}
	return data.Bytes(), nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// hasFileNamed reports whether there is a file at path, with or without an extension.
func hasFileNamed(path string) bool {
	entries, _ := os.ReadDir(filepath.Dir(path))
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return !e.IsDir() && strings.TrimSuffix(e.Name(), filepath.Ext(e.Name())) == filepath.Base(path)
	})
}
