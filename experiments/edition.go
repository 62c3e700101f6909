package experiments

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
)

// resolveEdition gives the spec one edition for all its agents, where it names none. Left to
// themselves they could each find another, and their scores could not be compared.
func (b *Batch) resolveEdition() error {
	finder, hasEditions := b.game.(games.EditionFinder)
	if !hasEditions {
		return nil
	}
	editions := b.spec.Options[games.EditionOption]
	if len(editions) == 0 {
		editions = []string{games.AutoEdition}
	}
	open := slices.Index(editions, games.AutoEdition)
	if open < 0 {
		return nil
	}
	found, warning, err := finder.FindEdition(slices.Concat(b.agents, b.versus, b.opponents))
	if err != nil {
		return err
	}
	if warning != "" {
		b.warnings = append(b.warnings, warning)
	}
	editions[open] = found
	b.spec.Options[games.EditionOption] = unique(editions)
	return nil
}

// WithEdition returns the spec with one edition in place of any that it names.
func (s Spec) WithEdition(year string) Spec {
	options := map[string][]string{games.EditionOption: {year}}
	for name, values := range s.Options {
		if !strings.EqualFold(name, games.EditionOption) {
			options[name] = values
		}
	}
	s.Options = options
	return s
}

// Editions returns the editions of the course under which some cells were played.
func Editions(cells []Cell) (years []string) {
	for _, c := range cells {
		if edition := c.Options[games.EditionOption]; edition != "" && !slices.Contains(years, edition) {
			years = append(years, edition)
		}
	}
	return years
}
