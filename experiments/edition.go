package experiments

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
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
	if err := b.checkSize(); err != nil {
		return err
	}
	editions[open] = b.neededEdition(found)
	b.spec.Options[games.EditionOption] = xslices.Unique(editions)
	return nil
}

// neededEdition returns the edition that was found, unless every cell is a game that only one other edition has.
func (b *Batch) neededEdition(found string) string {
	needed := ""
	for _, options := range product(b.spec.WithEdition(games.AutoEdition).Options) {
		for _, layout := range orDefault(b.spec.Layouts) {
			for _, agent := range b.agents {
				s, err := b.game.Complete(games.Setup{Layout: layout, Agents: []string{agent}, Options: maps.Clone(options)})
				edition := s.Options[games.EditionOption]
				needed = cmp.Or(needed, edition)
				if err != nil || edition == found || edition != needed { // buildCells reports the error
					return found
				}
			}
		}
	}
	return cmp.Or(needed, found)
}

// FillImpliedOptions gives loaded results the options that the game has gained since they were
// stored, such as the edition. The results of a [Batch] have them already.
func (r *Results) FillImpliedOptions(catalog games.Catalog) {
	game, err := catalog.Find(r.Game)
	if err != nil {
		return // nothing is known of its options
	}
	info := game.Info()
	for i := range r.Cells {
		c := &r.Cells[i]
		c.Options = info.WithImplied(c.Options)
		for _, run := range c.Runs {
			run.cell.Options = c.Options
			run.Edition = c.Options[games.EditionOption]
		}
	}
	r.groupCells()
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
