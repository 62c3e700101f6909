package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
)

// wordKeys move by a word or delete one when they come with Alt. A Mac sends Option-left as alt+b.
var wordKeys = []string{"alt+b", "alt+f", "alt+d"}

// typedKeys returns the keys that the user meant by a message, on any keyboard. When keys come fast it holds several.
//
// Windows reports AltGr as Alt, so ] arrives as alt+] from a Belgian, French or German keyboard. No screen has a key with Alt.
func typedKeys(msg tea.KeyMsg) (keys []tea.KeyMsg) {
	if msg.Type == tea.KeyCtrlAt && msg.Alt { // Ctrl with Alt stands in for AltGr
		return []tea.KeyMsg{Key("@")}
	}
	if msg.Type != tea.KeyRunes || msg.Paste || slices.Contains(wordKeys, msg.String()) {
		return []tea.KeyMsg{msg}
	}
	for _, r := range msg.Runes {
		switch r {
		case 0: // on Windows, AltGr itself or a dead key
		case '\u00a0': // on a Mac, a space while Option is still down
			keys = append(keys, Key(" "))
		default:
			keys = append(keys, Key(string(r)))
		}
	}
	return keys
}
