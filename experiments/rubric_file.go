package experiments

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// caseKeys are the keys of a spec that describe a rubric's cases. A criterion may give its own.
var caseKeys = []string{"layouts", "versus", "opponents", "seats", "seeds", "first_seed", "max_steps", "max_nodes", "time_limit", "options"}

// reservedColumns are those of the grade sheet that are no criteria.
var reservedColumns = []string{"student", "id", "status", "total", "note"}

var criterionHeading = regexp.MustCompile(`(?i)^\s*\[\[\s*criterion\s*\]\]`)

func parseRubric(file, text string) (Rubric, error) {
	source := specSource{file, text}
	r := Rubric{Name: rubricName(file), Text: text, file: file}
	if err := input.CheckBackslashes(file, text); err != nil {
		return r, err
	}
	table, err := source.decode()
	if err != nil {
		return r, err
	}
	var criteria []map[string]any
	fields := map[string]func(any) error{
		"format":     checkFormat,
		"title":      into(&r.Title, asText),
		"game":       into(&r.Game, asText),
		"edition":    into(&r.Edition, asSetting),
		"files":      into(&r.Files, listOf(asName)),
		"samples":    into(&r.Samples, listOf(asName)),
		"public":     into(&r.Public, listOf(asName)),
		"autograder": into(&r.Autograder, asText),
		"criterion":  into(&criteria, asCriteria),
	}
	cases := &caseReader{seeds: seedKeys{first: 1}}
	if _, err := cases.read(source, table, fields); err != nil {
		return r, err
	}
	switch {
	case r.Game == "":
		return r, input.At(file, 0, `the rubric names no game; add a line such as game = "pacman"`)
	case criteria == nil:
		return r, input.At(file, 0, "the rubric has no [[criterion]]; `frontier grade pacman-search --print` shows one to start from")
	}
	r.Files = xslices.Unique(r.Files)
	for i, path := range r.Public {
		r.Public[i] = absolute(source.resolve(path))
	}
	if r.Autograder != "" {
		r.Autograder = source.resolve(r.Autograder)
	}
	for i, table := range criteria {
		own := source.section(criterionHeading, i)
		c, err := r.readCriterion(own, table, cases)
		if err != nil {
			return r, err
		}
		r.Criteria = append(r.Criteria, c)
	}
	return r, nil
}

func asCriteria(v any) ([]map[string]any, error) {
	tables, isTables := v.([]map[string]any)
	if !isTables {
		return nil, errors.New("must be written [[criterion]], in double brackets, above each criterion's lines")
	}
	return tables, nil
}

// resolve returns a path as seen from the file.
func (o specSource) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return o.beside(path)
}

// section returns the source with nothing but the lines from the nth heading on, which keep their numbers.
func (o specSource) section(heading *regexp.Regexp, n int) specSource {
	lines := strings.Split(o.text, "\n")
	for i, line := range lines {
		if heading.MatchString(line) {
			n--
		}
		if n >= 0 {
			lines[i] = ""
		}
	}
	return specSource{o.file, strings.Join(lines, "\n")}
}

// caseReader reads the keys that describe cases, over those that were read before.
type caseReader struct {
	spec  Spec
	seeds seedKeys
}

// read reads a table, whose other keys go to the given fields. It returns the keys that were set.
func (c *caseReader) read(source specSource, table map[string]any, fields map[string]func(any) error) (map[string]bool, error) {
	inherited := c.spec.Options
	c.spec.Options = nil
	ofSpec := c.spec.fields(&c.seeds)
	for _, key := range caseKeys {
		fields[key] = ofSpec[key]
	}
	given, err := source.readKeys(table, fields)
	if err != nil {
		return nil, err
	}
	if err := c.seeds.check(source, given); err != nil {
		return nil, err
	}
	options := map[string][]string{}
	maps.Copy(options, inherited)
	maps.Copy(options, c.spec.Options)
	c.spec.Options = options
	return given, nil
}

func (r Rubric) readCriterion(source specSource, table map[string]any, common *caseReader) (c Criterion, err error) {
	c.line = source.line(criterionHeading.String())
	var measure string
	cases := *common
	given, err := cases.read(source, table, map[string]func(any) error{
		"name":      into(&c.Name, asText),
		"measure":   into(&measure, asText),
		"weight":    into(&c.Weight, asAmount),
		"file":      into(&c.File, asText),
		"reference": into(&c.Reference, asText),
		"within":    into(&c.Within, asAmount),
		"full":      into(&c.Full, asThresholds),
		"zero":      into(&c.Zero, asThresholds),
		"needs":     into(&c.Needs, asText),
		"checks":    into(&c.Checks, listOf(asName)),
		"questions": into(&c.Questions, listOf(asName)),
	})
	if err != nil {
		return c, err
	}
	c.Measure = Measure(strings.ToLower(measure))
	c.Cases = cases.spec
	c.Cases.Game = r.Game
	c.Cases.Seeds = cases.seeds.list
	if c.Cases.Seeds == nil {
		c.Cases.Seeds, err = Seeds(cases.seeds.first, max(cases.seeds.count, 1))
	}
	if err != nil {
		return c, source.atKey("seeds", err)
	}
	c.Cases.source = specSource{source.file, r.Text}
	c.Cases.resolvePaths()
	if agentPath(c.Reference) {
		c.Reference = source.resolve(c.Reference)
	}
	if c.File == "" && len(r.Files) == 1 && c.Measure != ByAutograder {
		c.File = r.Files[0]
	}
	if c.Name == "" {
		c.Name = strings.TrimSpace(strings.TrimSuffix(c.File, filepath.Ext(c.File)) + " " + string(c.Measure))
	}
	due := slices.IndexFunc(r.Files, func(file string) bool { return strings.EqualFold(file, c.File) })
	if due >= 0 {
		c.File = r.Files[due]
	}
	err = cmp.Or(r.checkCriterion(c, given), checkThresholds(c))
	if err != nil {
		return c, r.Refuse(c, "%v", err)
	}
	return c, nil
}

func asNumber(v any) (float64, error) {
	switch n := v.(type) {
	case int64:
		return float64(n), nil
	case float64:
		if math.Abs(n) <= 1e15 { // and so it is neither infinite nor NaN
			return n, nil
		}
	}
	return 0, errors.New("must be a number, without quotes")
}

func asAmount(v any) (float64, error) {
	n, err := asNumber(v)
	if err == nil && n < 0 {
		return 0, errors.New("must not be negative")
	}
	return n, err
}

// asThresholds reads one number, or a table of them by layout.
func asThresholds(v any) (map[string]float64, error) {
	table, isTable := v.(map[string]any)
	if !isTable {
		table = map[string]any{"": v}
	}
	thresholds := map[string]float64{}
	for layout, value := range table {
		n, err := asNumber(value)
		if err != nil {
			return nil, errors.New("must be a number, or one for each layout, as in { small = 20, large = 900 }")
		}
		thresholds[strings.ToLower(layout)] = n
	}
	return thresholds, nil
}
