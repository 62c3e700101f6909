package rules

import (
	"strconv"
	"strings"
)

// Edition is a generation of the course's engine, by the year in which it was first used.
type Edition int

// The editions.
const (
	Edition2018 Edition = 2018
	Edition2019 Edition = 2019 // another filter project
	Edition2020 Edition = 2020 // a capsule costs points
	Edition2022 Edition = 2022 // other flags, constructors and totals, and another filter project
)

// EditionYears are the years in which each engine was used. No file tells those years apart.
var EditionYears = map[Edition]string{Edition2018: "2018", Edition2019: "2019", Edition2020: "2020-2021", Edition2022: "2022-2025"}

// EditionOf returns the engine of a value of the edition option.
func EditionOf(years string) Edition {
	first, _, _ := strings.Cut(years, "-")
	year, _ := strconv.Atoi(first)
	for _, e := range []Edition{Edition2022, Edition2020, Edition2019} {
		if year >= int(e) {
			return e
		}
	}
	return Edition2018
}

// CapsuleCost returns the points that eating a capsule takes from the score.
func (e Edition) CapsuleCost() int32 {
	if e >= Edition2020 {
		return 5
	}
	return 0
}
