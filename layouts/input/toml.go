package input

import "regexp"

// tomlText matches the strings and comments of TOML, also one that is never closed.
var tomlText = regexp.MustCompile(`(?s)"""(?:\\.|.)*?(?:"{3,5}|\z)|'''.*?(?:'{3,5}|\z)|"(?:\\.|[^"\n])*"?|'[^'\n]*'?|#[^\n]*`)

// The decoder keeps the whole path of every key, so its memory is the product of these.
const (
	deepestTOML = 20 // a real file needs a depth of 3
	mostKeys    = 10_000
	longestKey  = 200 // bytes, with its dots
)

// CheckTOML refuses TOML that could exhaust memory while it is decoded: nested too deep,
// by brackets or by dotted keys, or with too many keys, or too long a one.
func CheckTOML(name, text string) error {
	shape := tomlShape{line: 1}
	next := 0
	skipped := tomlText.FindAllStringIndex(text, -1)
	for i, c := range []byte(text) {
		for next < len(skipped) && skipped[next][1] <= i {
			next++
		}
		if c != '\n' && next < len(skipped) && skipped[next][0] <= i {
			c = 'x' // text has a length, but no structure
		}
		shape.take(c)
		switch {
		case max(shape.brackets, shape.dots) > deepestTOML:
			return At(name, shape.line, "brackets or dotted keys are nested more than %d deep; check that this is the right file", deepestTOML)
		case shape.keys > mostKeys:
			return At(name, shape.line, "there are more than %d keys; check that this is the right file", mostKeys)
		case shape.longest > longestKey:
			return At(name, shape.line, "a key is longer than %d bytes; check that this is the right file", longestKey)
		}
	}
	return nil
}

// tomlShape measures TOML, a byte at a time.
type tomlShape struct {
	line, brackets int
	dots, length   int  // of the key or value being read
	keys, longest  int  // each part of a dotted key counts as a key
	inValue        bool // so that a bracket is no table's heading
}

func (s *tomlShape) take(c byte) {
	switch c {
	case ' ', '\t':
	case '\n':
		s.line++
		s.dots = 0
		s.length = 0
		s.inValue = s.inValue && s.brackets > 0
	case '[', '{':
		s.brackets++
	case ']', '}':
		s.brackets = max(s.brackets-1, 0)
		if !s.inValue {
			s.endKey()
		}
	case '=':
		s.endKey()
		s.inValue = true
	case ',':
		s.dots, s.length = 0, 0
	case '.':
		s.dots++
		s.length++
	default:
		s.length++
	}
}

func (s *tomlShape) endKey() {
	if s.length > 0 {
		s.keys += 1 + s.dots
		s.longest = max(s.longest, s.length)
	}
	s.dots, s.length = 0, 0
}
