package experiments

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// readRuns calls each for every line of a results file, with a nil run if the
// line is none; the line's bytes are valid during the call. It reports whether
// the file can be appended to as it is. A missing file is an empty one.
func readRuns(path string, each func(run *Run, line []byte, number int) error) (tidy bool, err error) {
	const longestLine = 64 << 20
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	if err != nil {
		return false, fileError("read", path, err)
	}
	defer func() { _ = file.Close() }()
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), longestLine)
	lines.Split(scanAnyLines)
	common := interner{texts: map[string]string{}}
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
			common.internRun(run)
		}
		if err := each(run, line, number); err != nil {
			return false, err
		}
	}
	if err := lines.Err(); err != nil {
		return false, fileError("read", path, err)
	}
	info, err := file.Stat()
	if err != nil || info.Size() != plainSize {
		return false, nil
	}
	last := []byte{'\n'}
	_, _ = file.ReadAt(last, max(plainSize-1, 0))
	return last[0] == '\n', nil
}

// scanAnyLines is bufio.ScanLines for which a lone CR ends a line too.
func scanAnyLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	first, _, _ := bytes.Cut(data, []byte("\n"))
	if cr := bytes.IndexByte(first, '\r'); cr >= 0 && cr < len(first)-1 {
		return cr + 1, data[:cr], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// checkGame refuses a run that has the key of one game's and the name of another.
func checkGame(run *Run, game, path string, line int) error {
	if run.Game == game {
		return nil
	}
	return input.At(path, line, "this run is of the game %q, but its experiment is of %q; if either name was edited, change it back", run.Game, game)
}

// interner lets runs share equal strings and options, which are most of their size.
type interner struct {
	texts   map[string]string
	options map[string]string // the latest
}

func (p *interner) internString(s *string) {
	if known, ok := p.texts[*s]; ok {
		*s = known
	} else {
		p.texts[*s] = *s
	}
}

func (p *interner) internRun(run *Run) {
	for _, s := range []*string{&run.Game, &run.Edition, &run.Layout, &run.LayoutSource} {
		p.internString(s)
	}
	for i := range run.Inputs {
		p.internString(&run.Inputs[i])
	}
	for i := range run.Players {
		player := &run.Players[i]
		for _, s := range []*string{&player.Agent, (*string)(&player.Outcome), &player.Conventions, &player.NotCounted, &player.Note} {
			p.internString(s)
		}
	}
	if maps.Equal(run.Options, p.options) {
		run.Options = p.options
	}
	p.options = run.Options
}

// encodeRuns returns a line for each run that is not nil, in the memory of spare if that is enough.
func encodeRuns(spare []byte, runs []*Run) ([]byte, error) {
	data := bytes.NewBuffer(spare[:0])
	encoder := json.NewEncoder(data)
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

// writeRuns replaces a file atomically, a few runs at a time, so that its text is never all in memory.
func writeRuns(path string, runs []*Run) error {
	const few = 1024
	err := input.ReplaceFileFunc(path, func(file io.Writer) (err error) {
		var data []byte
		for some := range slices.Chunk(runs, few) {
			if data, err = encodeRuns(data, some); err != nil {
				return err
			}
			if _, err := file.Write(data); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return fileError("write", path, err)
	}
	return nil
}
