package exam

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// separators may stand between the names of a list.
const separators = " \t,;|->→–—()[]{}"

// readNames reads a list of names, such as "S, A, G", "s->a->g" or "SAG", as their indices.
// The start of a name will do if no other name has it.
func readNames(typed string, names []string) ([]int, error) {
	var read []int
	for rest := typed; rest != ""; {
		if name, length := wholeName(rest, names); length > 0 {
			read = append(read, name)
			rest = rest[length:]
			continue
		}
		end := strings.IndexAny(rest+" ", separators)
		if end == 0 {
			_, size := utf8.DecodeRuneInString(rest)
			rest = rest[size:]
			continue
		}
		meant, err := readWord(rest[:end], names)
		if err != nil {
			return nil, err
		}
		read = append(read, meant...)
		rest = rest[end:]
	}
	return read, nil
}

// wholeName returns the longest name with which a text begins, and its length there. The right case wins a tie.
func wholeName(typed string, names []string) (index, length int) {
	for i, name := range names {
		if len(name) > len(typed) || !strings.EqualFold(typed[:len(name)], name) {
			continue
		}
		endsWord := strings.IndexAny(typed[len(name):]+" ", separators) == 0
		if endsWord && (len(name) > length || len(name) == length && strings.HasPrefix(typed, name)) {
			index, length = i, len(name)
		}
	}
	return index, length
}

// readWord reads a word that is no name: the start of one, or names of one letter run together.
func readWord(word string, names []string) ([]int, error) {
	var letters []int
	for _, letter := range word {
		if name, length := wholeName(string(letter), names); length > 0 {
			letters = append(letters, name)
		}
	}
	var begun []int
	for i, name := range names {
		if strings.HasPrefix(strings.ToLower(name), strings.ToLower(word)) {
			begun = append(begun, i)
		}
	}
	switch {
	case len(letters) == utf8.RuneCountInString(word):
		return letters, nil
	case len(begun) == 1:
		return begun, nil
	case len(begun) > 1:
		return nil, fmt.Errorf("%s could be %s or %s", word, names[begun[0]], names[begun[1]])
	}
	return nil, fmt.Errorf("no node is named %s", word)
}

// none is the answer that stands for an empty list.
const none = "none"

// readList is readNames for a field, which may also be "none" or "-".
func readList(answers []string, field int, names []string) ([]int, error) {
	typed := answers[field]
	if strings.EqualFold(typed, none) && !slices.Contains(names, typed) {
		return nil, nil
	}
	read, err := readNames(typed, names)
	if err != nil {
		return nil, &Unreadable{field, err.Error()}
	}
	return read, nil
}

// ParseNumber reads an answer such as 0.25, 0,25, 1/4, 25% or -inf.
func ParseNumber(typed string) (float64, error) {
	typed, percent := strings.CutSuffix(numberSpellings.Replace(typed), "%")
	above, below, fraction := strings.Cut(typed, "/")
	if !fraction {
		below = "1"
	}
	a, errAbove := strconv.ParseFloat(strings.TrimSpace(above), 64)
	b, errBelow := strconv.ParseFloat(strings.TrimSpace(below), 64)
	if percent {
		b *= 100
	}
	if errAbove != nil || errBelow != nil || b == 0 || math.IsNaN(a/b) {
		return 0, errors.New("type a number, such as 3, 0.25, 1/4 or 25%")
	}
	return a / b, nil
}

var numberSpellings = strings.NewReplacer(",", ".", "−", "-", "∞", "inf")

// twoDecimals is how far off an answer may be that is rounded to two decimals.
const twoDecimals = 0.00501

// list joins names as in a sentence.
func list(names []string, conjunction string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}
