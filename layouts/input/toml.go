package input

import "regexp"

// tomlText matches the strings and comments of TOML, also one that is never closed.
var tomlText = regexp.MustCompile(`(?s)"""(?:\\.|.)*?(?:"{3,5}|\z)|'''.*?(?:'{3,5}|\z)|"(?:\\.|[^"\n])*"?|'[^'\n]*'?|#[^\n]*`)

// CheckTOML refuses TOML that is nested so deep, by brackets or by dotted keys, that
// decoding it could exhaust memory. A real file needs a depth of 3.
func CheckTOML(name, text string) error {
	const deepest = 20
	line, brackets, dots, next := 1, 0, 0, 0
	skipped := tomlText.FindAllStringIndex(text, -1)
	for i, c := range []byte(text) {
		for next < len(skipped) && skipped[next][1] <= i {
			next++
		}
		switch {
		case c == '\n':
			line, dots = line+1, 0
		case next < len(skipped) && skipped[next][0] <= i:
		case c == '[', c == '{':
			brackets++
		case c == ']', c == '}':
			brackets = max(brackets-1, 0)
		case c == '.':
			dots++
		case c == ',', c == '=':
			dots = 0
		}
		if max(brackets, dots) > deepest {
			return At(name, line, "brackets or dotted keys are nested more than %d deep; check that this is the right file", deepest)
		}
	}
	return nil
}
