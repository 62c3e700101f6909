package experiments

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/frontier/frontier/layouts/input"
)

// ReadSpec reads a spec file. Layouts and agents given by relative paths are taken
// to lie beside it. What is wrong with the file comes back as an *input.Error.
func ReadSpec(path string) (Spec, error) {
	text, err := input.ReadFile(path, input.MaxSize)
	if err != nil {
		return Spec{}, err
	}
	spec, err := parseSpec(path, text)
	misread := input.CheckBackslashes(path, text)
	if misread != nil && spec.TOML() != strings.TrimPrefix(text, specHeader) { // the escapes that we write are meant
		return Spec{}, misread
	}
	spec.resolvePaths()
	if filepath.Base(path) == specFile && strings.HasPrefix(text, specHeader) {
		dir := filepath.Dir(path)
		newRelocation(readPlanHead(dir).Folder, dir).spec(&spec)
	}
	return spec, err
}

// resolvePaths takes relative paths to lie beside the spec's file.
func (s *Spec) resolvePaths() {
	s.Layouts = slices.Clone(s.Layouts)
	for i, ref := range s.Layouts {
		beside := s.source.beside(ref)
		if !filepath.IsAbs(ref) && isLayoutPath(ref, beside) {
			s.Layouts[i] = beside
		}
	}
	s.movePaths(s.source.beside)
}

// formatFirst returns a file's keys in order, but the format first: a newer file may hold keys that we do not know.
func formatFirst(table map[string]any) []string {
	keys := slices.Sorted(maps.Keys(table))
	i := slices.IndexFunc(keys, func(key string) bool { return plainKey(key) == "format" })
	if i > 0 {
		keys[0], keys[i] = keys[i], keys[0]
	}
	return keys
}

func parseSpec(file, text string) (Spec, error) {
	s := Spec{source: specSource{file, text}}
	s.Name = strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	table, err := s.source.decode()
	if err != nil {
		return Spec{}, err
	}
	seeds := seedKeys{first: 1}
	seen, err := s.source.readKeys(table, s.fields(&seeds))
	if err != nil {
		return Spec{}, err
	}
	if seen["games_per_pair"] && seen["seeds"] {
		return Spec{}, s.source.atKey("seeds", input.Errorf("a tournament takes a seed for every two of its games_per_pair; remove seeds"))
	}
	if err := seeds.check(s.source, seen); err != nil {
		return Spec{}, err
	}
	if s.GamesPerPair > 0 {
		seeds.count = min(s.GamesPerPair/2+s.GamesPerPair%2, mostRuns) // Prepare refuses too many
	}
	s.Seeds = seeds.list
	if s.Seeds == nil && (seeds.count > 0 || seen["first_seed"]) {
		if s.Seeds, err = Seeds(seeds.first, max(seeds.count, 1)); err != nil {
			return Spec{}, s.source.atKey("seeds", err)
		}
	}
	return s, nil
}

// readKeys hands each value of a table to its field, and returns the keys that were set.
func (o specSource) readKeys(table map[string]any, fields map[string]func(any) error) (map[string]bool, error) {
	seen := map[string]bool{}
	for _, key := range formatFirst(table) {
		if err := readKey(fields, seen, key, table[key]); err != nil {
			return nil, o.atKey(key, err)
		}
	}
	return seen, nil
}

// readKey hands a value to the field of its key, and notes that the key was seen.
func readKey(fields map[string]func(any) error, seen map[string]bool, key string, value any) error {
	name := plainKey(key)
	read, known := fields[name]
	switch {
	case !known:
		return input.Unknown("key", key, slices.Sorted(maps.Keys(fields)))
	case seen[name]:
		return input.Errorf("%s is set twice; keep one", name)
	}
	seen[name] = true
	err := read(value)
	if _, whole := errors.AsType[*input.Error](err); err != nil && !whole {
		return input.Errorf("%s %v", name, err)
	}
	return err
}

func plainKey(key string) string { return strings.ReplaceAll(strings.ToLower(key), "-", "_") }

// seedKeys gathers the two keys that together give the seeds.
type seedKeys struct {
	first int64
	count int
	list  []int64
}

// check refuses a first seed that was given where a list of seeds would overrule it.
func (k seedKeys) check(source specSource, given map[string]bool) error {
	if given["first_seed"] && k.list != nil {
		return source.atKey("first_seed", input.Errorf("first_seed goes with a count of seeds, not a list; remove it"))
	}
	return nil
}

// fields maps each key of a spec file to what reads its value. Their errors
// complete a sentence that begins with the key, unless they are an *input.Error.
func (s *Spec) fields(seeds *seedKeys) map[string]func(any) error {
	return map[string]func(any) error{
		"format":         checkFormat,
		"name":           into(&s.Name, asText),
		"title":          into(&s.Title, asText),
		"description":    into(&s.Description, asText),
		"game":           into(&s.Game, asText),
		"agents":         into(&s.Agents, listOf(asName)),
		"files":          into(&s.Files, listOf(asName)),
		"versus":         into(&s.Versus, listOf(asName)),
		"opponents":      into(&s.Opponents, listOf(asName)),
		"seats":          into(&s.Seats, listOf(asCount)),
		"figure":         s.readFigures,
		"layouts":        into(&s.Layouts, listOf(asName)),
		"games_per_pair": into(&s.GamesPerPair, asCount),
		"max_steps":      into(&s.MaxSteps, asCount),
		"fixed_length":   into(&s.FixedLength, asSwitch),
		"max_nodes":      into(&s.MaxNodes, asCount),
		"time_limit":     into(&s.TimeLimit, asDuration),
		"options":        into(&s.Options, asAxes),
		"agent_options":  into(&s.AgentOptions, asAxes),
		"first_seed":     into(&seeds.first, asWhole),
		"min_time": func(v any) (err error) {
			if s.MinTime, err = asDuration(v); s.MinTime == 0 {
				s.MinTime = -1
			}
			return err
		},
		"seeds": func(v any) (err error) {
			if list, ok := v.([]any); ok && len(list) > 0 {
				seeds.list, err = listOf(asWhole)(v)
			} else {
				seeds.list = nil // a criterion's count replaces its rubric's list
				seeds.count, err = asCount(v)
			}
			if err != nil {
				return errors.New("must be a count, as in seeds = 10, or a list, as in seeds = [3, 5, 8]")
			}
			return nil
		},
	}
}

func checkFormat(v any) error {
	format, err := asCount(v)
	if err == nil && format > specFormat {
		return fmt.Errorf("%d is newer than this Frontier knows (%d); upgrade Frontier", format, specFormat)
	}
	return err
}

func into[T any](field *T, read func(any) (T, error)) func(any) error {
	return func(v any) (err error) {
		*field, err = read(v)
		return err
	}
}

// listOf reads a list, or one value as a list of one.
func listOf[T any](read func(any) (T, error)) func(any) ([]T, error) {
	return func(v any) ([]T, error) {
		items, ok := v.([]any)
		if !ok {
			items = []any{v}
		}
		list := make([]T, len(items))
		for i, item := range items {
			var err error
			if list[i], err = read(item); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
}

func asText(v any) (string, error) {
	if text, ok := v.(string); ok {
		return strings.TrimSpace(text), nil
	}
	return "", errors.New("must be text in quotes")
}

func asSwitch(v any) (bool, error) {
	if on, ok := v.(bool); ok {
		return on, nil
	}
	return false, errors.New("must be true or false, without quotes")
}

func asName(v any) (string, error) {
	if text, _ := asText(v); text != "" {
		return text, nil
	}
	return "", errors.New(`must be a list of names in quotes, as in ["one", "another"]`)
}

func asWhole(v any) (int64, error) {
	switch n := v.(type) {
	case int64:
		return n, nil
	case float64: // as in 1e6
		if n == math.Trunc(n) && math.Abs(n) < 1<<53 {
			return int64(n), nil
		}
	}
	return 0, errors.New("must be a whole number, without quotes")
}

func asCount(v any) (int, error) {
	n, err := asWhole(v)
	if err == nil && (n < 1 || n > math.MaxInt) {
		err = fmt.Errorf("must be 1 or more, not %d", n)
	}
	return int(n), err
}

// asDuration reads "500ms", or a number of seconds.
func asDuration(v any) (time.Duration, error) {
	text, _ := asSetting(v)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil || d < 0 {
		return 0, errors.New(`must be a length of time, such as "500ms" or "2s"`)
	}
	return d, nil
}

func asSetting(v any) (string, error) {
	switch value := v.(type) {
	case string, int64, bool:
		return fmt.Sprint(value), nil
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), nil
	}
	return "", errors.New("must be a value or a list of values")
}

func asAxes(v any) (map[string][]string, error) {
	table, ok := v.(map[string]any)
	if !ok {
		return nil, errors.New("must be a table: its name in square brackets, then a line for each option")
	}
	axes := map[string][]string{}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		values, err := listOf(asSetting)(table[key])
		if err != nil {
			return nil, fmt.Errorf("has %s, which %w", key, err)
		}
		axes[key] = values
	}
	return axes, nil
}

// decode parses the TOML of a spec file.
func (o specSource) decode() (map[string]any, error) {
	if err := input.CheckTOML(o.file, o.text); err != nil {
		return nil, err
	}
	var table map[string]any
	_, err := toml.Decode(o.text, &table)
	if parse, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, input.At(o.file, parse.Position.Line, `this is not TOML (%s); a line looks like: layouts = ["one", "another"]`, parse.Message)
	}
	if err != nil {
		return nil, input.At(o.file, 0, "this is not TOML (%v)", err)
	}
	return table, nil
}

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
