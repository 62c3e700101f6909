package ui

import (
	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"
)

// leastContrast is the ratio that WCAG 2 asks of graphics and large text.
const leastContrast = 3

// The numbers of black and white among the 16 colours.
const (
	basicBlack = 0
	basicWhite = 15
)

// legible returns the colour fg, made as much darker or lighter as it takes to be read on bg.
// Pieces and labels are drawn over any shade, so no palette could see to that alone.
func legible(fg, bg int, profile termenv.Profile) int {
	if contrast(fg, bg) >= leastContrast {
		return fg
	}
	extreme := basicWhite
	if contrast(basicBlack, bg) > contrast(basicWhite, bg) {
		extreme = basicBlack
	}
	if profile == termenv.ANSI {
		return extreme
	}
	const steps = 10
	blend := fg
	for step := 1; step <= steps && contrast(blend, bg) < leastContrast; step++ {
		blend = int(ansi.Convert256(rgb(fg).BlendRgb(rgb(extreme), float64(step)/steps)))
	}
	return blend
}

// contrast returns WCAG's ratio for two of the 256 colours: 1 if they are equal, and 21 for black and white.
func contrast(a, b int) float64 {
	const flare = 0.05
	_, first, _ := rgb(a).Xyz()
	_, second, _ := rgb(b).Xyz()
	return (max(first, second) + flare) / (min(first, second) + flare)
}

func rgb(number int) colorful.Color {
	color, _ := colorful.MakeColor(ansi.IndexedColor(number)) // none is transparent
	return color
}

// isBlock reports whether a character fills a part of its cell, as a pixel or a bar does. Its colour is then never changed.
func isBlock(r rune) bool { return r >= '▀' && r <= '▎' || r >= '▐' && r <= '▟' }
