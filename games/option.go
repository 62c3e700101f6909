package games

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

// OptionType says which values an Option takes.
type OptionType string

// The types of option.
const (
	Switch OptionType = "switch" // true or false
	Whole  OptionType = "whole"  // an integer from Min to Max
	Number OptionType = "number" // a real number from Min to Max
	Choice OptionType = "choice" // one of Choices
)

// Option declares one setting of a game, an agent or a generator. Flags, spec
// keys, menus and error messages all come from the declaration.
type Option struct {
	Name    string            `json:"name"`
	Help    string            `json:"help"`
	Type    OptionType        `json:"type"`
	Default string            `json:"default"`
	Min     float64           `json:"min,omitempty"`
	Max     float64           `json:"max,omitempty"`
	Choices []string          `json:"choices,omitempty"` // for a Whole or a Number, the values that menus offer
	Aliases map[string]string `json:"-"`                 // other spellings of choices
	// Added marks an option that the game has gained since its first release. What was stored before
	// has the value Implied or, if that is empty, Default. At that value it is no part of a result's key.
	Added   bool   `json:"-"`
	Implied string `json:"-"`
}

// Parse checks a value and returns its one standard spelling.
func (o Option) Parse(value string) (string, error) {
	text := strings.ToLower(strings.TrimSpace(value))
	switch o.Type {
	case Switch:
		switch text {
		case "true", "on", "yes", "1":
			return "true", nil
		case "false", "off", "no", "0":
			return "false", nil
		}
		return "", input.Errorf("%s must be true or false, not %q", o.Name, value)
	case Whole, Number:
		n, err := strconv.ParseFloat(text, 64)
		if err == nil && n >= o.Min && n <= o.Max && (o.Type == Number || n == float64(int64(n))) {
			return decimal(n), nil
		}
		kind := "a number"
		if o.Type == Whole {
			kind = "a whole number"
		}
		return "", input.Errorf("%s must be %s from %s to %s, not %q", o.Name, kind, decimal(o.Min), decimal(o.Max), value)
	}
	if alias, ok := o.Aliases[text]; ok {
		return alias, nil
	}
	if !slices.Contains(o.Choices, text) {
		return "", input.Unknown(o.Name, value, o.Choices)
	}
	return text, nil
}

func decimal(n float64) string { return strconv.FormatFloat(n+0, 'f', -1, 64) }

// Values holds a checked value for every declared option, by name.
type Values map[string]string

// Bool returns the value of a Switch.
func (v Values) Bool(name string) bool { return v[name] == "true" }

// Int returns the value of a Whole.
func (v Values) Int(name string) int { return int(v.Float(name)) }

// Float returns the value of a Number.
func (v Values) Float(name string) float64 {
	n, _ := strconv.ParseFloat(v[name], 64) // Option.Parse has checked it
	return n
}

// Changed returns the values that differ from their defaults, or nil if none do.
func (v Values) Changed(options []Option) map[string]string {
	var changed map[string]string
	for _, o := range options {
		if value, ok := v[o.Name]; ok && value != o.Default {
			if changed == nil {
				changed = map[string]string{}
			}
			changed[o.Name] = value
		}
	}
	return changed
}

// Spec returns name with the changed values after a colon, in declared order:
// the one standard spelling of an agent or a generated layout.
func (v Values) Spec(name string, options []Option) string {
	separator := ":"
	for _, o := range options {
		if value, ok := v[o.Name]; ok && value != o.Default {
			name += separator + o.Name + "=" + value
			separator = ","
		}
	}
	return name
}

// LowerNames returns a copy of some options that have not been checked yet, with their names in lower case.
func LowerNames(options map[string]string) map[string]string {
	lower := map[string]string{}
	for name, value := range options {
		lower[strings.ToLower(name)] = value
	}
	return lower
}

// CheckOptions checks the given values against the options that owner declares,
// and fills in the defaults.
func CheckOptions(owner string, options []Option, given map[string]string) (Values, error) {
	values := make(Values, len(options))
	names := make([]string, len(options))
	for i, o := range options {
		values[o.Name], names[i] = o.Default, o.Name
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.Index(names, strings.ToLower(name))
		if i < 0 {
			return nil, input.Unknown(owner+" option", name, names)
		}
		value, err := options[i].Parse(given[name])
		if err != nil {
			return nil, input.Errorf("%s: %v", owner, err)
		}
		values[names[i]] = value
	}
	return values, nil
}

// ParseSettings is CheckOptions for values written as "a=1,b=2". A switch on its
// own, as in "a=1,b", is on.
func ParseSettings(owner string, options []Option, settings string) (Values, error) {
	given := map[string]string{}
	for setting := range strings.SplitSeq(settings, ",") {
		name, value, hasValue := strings.Cut(setting, "=")
		name = strings.ToLower(strings.TrimSpace(name))
		if name == "" && !hasValue {
			continue
		}
		if _, twice := given[name]; twice {
			return nil, input.Errorf("%s: %s is set twice; keep one", owner, name)
		}
		if !hasValue {
			if i := slices.IndexFunc(options, func(o Option) bool { return o.Name == name }); i >= 0 && options[i].Type != Switch {
				return nil, input.Errorf("%s: %s needs a value, as in %s=%s", owner, name, name, options[i].Default)
			}
			value = "true"
		}
		given[name] = value
	}
	return CheckOptions(owner, options, given)
}
