package experiments

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	planFormat  = 1
	planType    = "frontier-plan"
	maxPlanSize = 256 << 20
)

// plan is a spec expanded into its cells, as it was last run. With it a folder can be
// read without the game, the layouts or the version that filled it.
type plan struct {
	planHead
	Command     []string        `json:"command,omitempty"`
	Spec        string          `json:"spec"`
	Step        string          `json:"step,omitempty"`
	Warnings    []string        `json:"warnings,omitempty"`
	Shard       string          `json:"shard,omitempty"`
	Submissions []Submission    `json:"submissions,omitempty"`
	LeftOut     []LeftOut       `json:"left_out,omitempty"`
	Sources     []roster.Source `json:"sources,omitempty"`
	Fixed       []string        `json:"fixed,omitempty"`
	Cells       []plannedCell   `json:"cells"`
}

// planHead is the start of a plan.
type planHead struct {
	Format  int    `json:"format"`
	Type    string `json:"type"`
	Version string `json:"version"`
	// Folder is where the plan was written, if it names files.
	Folder string `json:"folder,omitempty"`
	// Written is when a class's plan was, in nanoseconds since 1970.
	Written int64 `json:"written,omitempty"`
}

// readPlanHead reads no more of a plan than its head. That is empty if there is none.
func readPlanHead(dir string) (head planHead) {
	start := input.Head(filepath.Join(dir, planFile))
	end := headEnd.FindIndex(start)
	if end != nil {
		_ = json.Unmarshal(append(start[:end[0]], '}'), &head) // readPlan reports a damaged plan
	}
	return head
}

var headEnd = regexp.MustCompile(`,\s*"(command|spec)":`)

// plannedCell is one combination of agent, opponent, seat, layout and options.
type plannedCell struct {
	ID           string            `json:"id"` // a digest of all that determines a result, but the seed
	Agent        string            `json:"agent"`
	AgentOptions map[string]string `json:"agent_options,omitempty"`
	Options      map[string]string `json:"options,omitempty"`
	Values       map[string]string `json:"values,omitempty"`
	Opponent     string            `json:"opponent,omitempty"`
	Seat         int               `json:"seat,omitempty"`
	Short        bool              `json:"short,omitempty"` // it is not played under the last seed
	LayoutName   string            `json:"layout"`
	LayoutSource string            `json:"layout_source"`
	LayoutDigest string            `json:"layout_digest"`
	Scoring      games.Scoring     `json:"score"`
	Asked        cellSetup         `json:"setup"`

	label string // of the layout, from labelLayouts
	spec  *Spec  // that asked for it
}

func (c plannedCell) key(seed int64) string { return c.ID + ":" + strconv.FormatInt(seed, 10) }

// seeds returns those of a spec's seeds that the cell is played under.
func (c plannedCell) seeds(all []int64) []int64 {
	if c.Short && len(all) > 0 {
		return all[:len(all)-1]
	}
	return all
}

func (c plannedCell) onDisk() bool { return layouts.File{Source: c.LayoutSource}.OnDisk() }

// cellOf returns the ID in a run's key, or "" if the key is not that run's.
func cellOf(run *Run) string {
	if id, ok := strings.CutSuffix(run.Key, ":"+strconv.FormatInt(run.Seed, 10)); ok {
		return id
	}
	return ""
}

// readPlan returns nil if the folder has none.
func readPlan(dir string) (*plan, error) {
	path := filepath.Join(dir, planFile)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && (!info.Mode().IsRegular() || info.Size() > maxPlanSize) {
		return nil, notAPlan(path)
	}
	// An unedited plan is read directly, which saves the copies that input.ReadFile makes.
	p := new(plan)
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, p) != nil {
		var text string
		if text, err = input.ReadFile(path, maxPlanSize); err != nil {
			return nil, err
		}
		err = json.Unmarshal([]byte(text), p)
	}
	switch {
	case p.Type == planType && p.Format > planFormat:
		return nil, newerFormat(path, 0, p.Format)
	case err != nil || p.Type != planType:
		return nil, notAPlan(path)
	}
	newRelocation(p.Folder, dir).plan(p)
	common := interner{texts: map[string]string{}}
	for i := range p.Cells {
		c := &p.Cells[i]
		for _, s := range []*string{&c.Agent, &c.Opponent, &c.LayoutName, &c.LayoutSource, &c.LayoutDigest, &c.Scoring.Name, &c.Scoring.Unit} {
			common.internString(s)
		}
	}
	return p, nil
}

func notAPlan(path string) error {
	return input.At(path, 0, "this file is damaged or is not Frontier's; move it away, or use another folder")
}

func newerFormat(path string, line, format int) error {
	return input.At(path, line, "format %d is newer than this Frontier knows; upgrade Frontier", format)
}

// labelLayouts labels each cell's layout by its short name, and adds as much of
// where it came from as tells it from others of that name.
func labelLayouts(cells []plannedCell) {
	type layout struct{ name, source, digest string }
	namesakes := map[string][]layout{}
	for _, c := range cells {
		if l := (layout{c.LayoutName, c.LayoutSource, c.LayoutDigest}); !slices.Contains(namesakes[l.name], l) {
			namesakes[l.name] = append(namesakes[l.name], l)
		}
	}
	labels := map[layout]string{}
	for name, group := range namesakes {
		if len(group) == 1 {
			labels[group[0]] = name
			continue
		}
		for depth, done := 1, false; !done; depth++ {
			var taken []string
			for _, l := range group {
				labels[l] = name + " (" + whereFrom(l.source, l.digest, depth) + ")"
				taken = append(taken, labels[l])
			}
			done = len(xslices.Unique(taken)) == len(group) || depth > deepestLabel
		}
	}
	for i, c := range cells {
		cells[i].label = labels[layout{c.LayoutName, c.LayoutSource, c.LayoutDigest}]
	}
}

// deepestLabel is the most folders that a layout's label shows.
const deepestLabel = 6

func whereFrom(source, contents string, depth int) string {
	switch {
	case depth > deepestLabel: // the same path with other contents, or paths that differ only far up
		return whereFrom(source, contents, 1) + " " + digest(source + contents)[:6]
	case !layouts.File{Source: source}.OnDisk():
		return source
	}
	folders := strings.FieldsFunc(filepath.Dir(source), func(r rune) bool { return r == '/' || r == '\\' })
	return strings.Join(folders[max(len(folders)-depth, 0):], "/") + "/"
}
