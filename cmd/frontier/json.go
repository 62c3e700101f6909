package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"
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
