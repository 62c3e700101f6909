package reports

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/sheet"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// refreshOthers writes again each report of another format that is in the results' folder and older than the results.
// One that needs a browser is removed if there is none.
func (t target) refreshOthers(ctx context.Context, r *experiments.Results) error {
	home := cmp.Or(r.Home, ".")
	changed := lastChange(r)
	for _, format := range []Format{CSV, HTML, SVG, PNG, PDF} {
		files := filesOf(home, format)
		// Standings that the teacher has saved are newer than the results, but their figures are not.
		isStale := func(path string) bool { return filepath.Base(path) == standingsFile || !modified(path).After(changed) }
		if format == t.format || !slices.ContainsFunc(files, isStale) {
			continue
		}
		other, err := Options{Format: format, Warn: t.warn}.target(home)
		if err == nil {
			_, err = other.save(ctx, r)
		}
		if err != nil && ctx.Err() == nil && (format == PNG || format == PDF) {
			err = t.removeStale(files, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t target) removeStale(files []string, cause error) error {
	for _, path := range files {
		err := t.tell(sheet.Remove(path))
		if err != nil {
			return err
		}
	}
	return t.tell([]string{fmt.Sprintf("removed %s out of date, such as %s: %v", text.Plural(len(files), "file"), files[0], cause)}, nil)
}

// filesOf returns our reports of one format in a results folder.
func filesOf(home string, format Format) (files []string) {
	paths := []string{filepath.Join(home, "report."+string(format))}
	entries, _ := os.ReadDir(filepath.Join(home, "figures")) // there may be none
	for _, entry := range entries {
		id, hasFormat := strings.CutSuffix(entry.Name(), "."+string(format))
		path := filepath.Join(home, "figures", entry.Name())
		if hasFormat && isFigure(path, id, format) {
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		if input.IsFile(path) && checkOurs(path, format) == nil {
			files = append(files, path)
		}
	}
	standings := filepath.Join(home, standingsFile)
	if format == CSV && (sheet.IsRemembered(standings) && input.IsFile(standings) || bytes.Contains(input.Head(standings), []byte("first_fault"))) {
		files = append(files, standings)
	}
	return files
}

// lastChange returns when the results or their plans were last written.
func lastChange(r *experiments.Results) (last time.Time) {
	for _, folder := range r.Folders {
		for _, name := range []string{"results.jsonl", "plan.json"} {
			written := modified(filepath.Join(folder.Path, name))
			if written.After(last) {
				last = written
			}
		}
	}
	return last
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
