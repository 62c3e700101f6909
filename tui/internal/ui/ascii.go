package ui

import "strings"

// spelledOut replaces the signs that take more than one ASCII character, and those whose
// one-character form would be misread in a line of text: a as a word, or - as a minus.
var spelledOut = strings.NewReplacer("≤", "<=", "≥", ">=", "≠", "!=", "∞", "inf", "±", "+/-", "Σ", "sum ",
	"←/→", "left/right", "↑/↓", "up/down", " → ", " -> ",
	" α", " alpha", "α ", "alpha ", " β", " beta", "β ", "beta ", " · ", " | ")

// asciiFor maps each sign to the ASCII character that replaces it.
var asciiFor = func() map[rune]rune {
	table := map[rune]rune{}
	for ascii, signs := range map[rune]string{
		'-': "─╌–—−·╴╶", '=': "━═", '|': "│┃╎║╵╷▏", '+': "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋",
		'>': "▸▶→›", '<': "◂◀←‹", '^': "▲△↑▴", 'v': "▼▽↓▾✓", '#': "█▉▊▋▌▍▎▓■▇▆▅", ':': "▒▄▃", '.': "░▂▁…∙",
		'O': "●◆◉", 'o': "○◦◇", '*': "•★", 'x': "×✗✂", 'a': "α", 'b': "β", 'u': "µμ", '~': "≈", '\'': "‘’", '"': "“”", '/': "÷╱", '\\': "╲",
	} {
		for _, sign := range signs {
			table[sign] = ascii
		}
	}
	return table
}()

func toASCII(r rune) rune {
	if r < 0x80 {
		return r
	}
	if ascii, ok := asciiFor[r]; ok {
		return ascii
	}
	return '?'
}
