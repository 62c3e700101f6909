package main

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontier/frontier/games/lens"
)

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
