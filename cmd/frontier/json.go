package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontier/frontier/games/lens"
)

// printJSON writes a value as one line.
func printJSON(w io.Writer, value any) error {
	data, err := printableJSON(value)
	if err == nil {
		_, err = w.Write(append(data, '\n'))
	}
	return err
}

// printableJSON also escapes the controls that JSON allows in a string, since a terminal would obey them.
func printableJSON(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	if !slices.ContainsFunc(data, func(b byte) bool { return b >= unicode.MaxASCII }) {
		return data, err
	}
	safe := make([]byte, 0, len(data)+1)
	for _, r := range string(data) {
		if r >= unicode.MaxASCII && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	return safe, err
}

// appendJSONLine writes the fields in their own order, which a map would lose.
func appendJSONLine(row []byte, step, turn int, kind lens.Kind, line lens.Line) []byte {
	fields := append([]lens.Field{
		{Name: "step", Value: step}, {Name: "kind", Value: line.Kind}, {Name: "say", Value: line.Sentence}, {Name: "turn", Value: turn},
		{Name: "lens", Value: string(kind)},
	}, line.Fields...)
	opening := byte('{')
	for _, f := range fields {
		row = append(row, opening, '"')
		row = append(row, f.Name...)
		row = appendJSON(append(row, '"', ':'), f.Value)
		opening = ','
	}
	return append(row, '}', '\n')
}

func needsEscape(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' ' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
	}
	return r == utf8.RuneError || !unicode.IsGraphic(r)
}

// appendJSON writes the commonest values itself, as a long trace has millions.
func appendJSON(row []byte, value any) []byte {
	switch v := value.(type) {
	case int:
		return strconv.AppendInt(row, int64(v), 10)
	case int32:
		return strconv.AppendInt(row, int64(v), 10)
	case string:
		if !strings.ContainsFunc(v, needsEscape) {
			return append(append(append(row, '"'), v...), '"')
		}
	}
	data, err := printableJSON(value)
	if err != nil {
		return append(row, "null"...)
	}
	return append(row, data...)
}
