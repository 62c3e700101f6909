package diagram

import "github.com/frontier/frontier/games/scene"

const (
	white = "#fff"
	ink   = "#1c2430"
	muted = "#5b6675" // dark enough for small text
	faint = "#aab3bf"
	rule  = "#dde2e8"
	paper = "#f6f7f9"

	blue   = "#1f63b5"
	green  = "#13795b"
	red    = "#c2331f"
	amber  = "#a86400"
	purple = "#7b3fb3"
	yellow = "#ffd23f"

	wallColour     = "#334155"
	exploredColour = "#bcd3ee"
	frontierColour = "#fff0c2"
	visitedColour  = "#e8eff8"
	routeColour    = red
	sensorColour   = blue
)

// heatColours darken as the probability rises, so that they keep their order in grey.
var heatColours = map[scene.Role]string{
	scene.Coldest: "#fff3cf", scene.Cold: "#fdd27f", scene.Warm: "#f79646", scene.Hot: "#d9482b", scene.Hottest: "#7f1226",
}

var teamColours = []string{"#1f63b5", "#c2331f", "#13795b", "#7b3fb3", "#a86400", "#0e7490", "#b5307f", "#56611c"}

func teamColour(team int) string { return teamColours[max(0, team)%len(teamColours)] }

// style is how a shape is filled and outlined.
type style struct {
	fill, stroke string
	width        float64
	dashes       string
	opacity      float64 // 0 stands for 1
	roundEnds    bool
}

func filled(colour string) style                 { return style{fill: colour} }
func stroked(colour string, width float64) style { return style{stroke: colour, width: width} }

func (s style) outlined(colour string, width float64) style {
	s.stroke, s.width = colour, width
	return s
}

func (s style) dashed(pattern string) style {
	s.dashes = pattern
	return s
}

func (s style) faded(opacity float64) style {
	s.opacity = opacity
	return s
}

func (s style) rounded() style {
	s.roundEnds = true
	return s
}

// String returns the style as attributes.
func (s style) String() string {
	attributes := `fill="none"`
	if s.fill != "" {
		attributes = `fill="` + s.fill + `"`
	}
	if s.stroke != "" {
		attributes += ` stroke="` + s.stroke + `" stroke-width="` + number(s.width) + `"`
	}
	if s.dashes != "" {
		attributes += ` stroke-dasharray="` + s.dashes + `"`
	}
	if s.opacity > 0 {
		attributes += ` opacity="` + number(s.opacity) + `"`
	}
	if s.roundEnds {
		attributes += ` stroke-linecap="round"`
	}
	return attributes
}

// searchStyle is how a node of a graph or of a search tree shows how far a search has come with it.
func searchStyle(role scene.Role) style {
	switch role {
	case scene.Explored:
		return filled(exploredColour).outlined(blue, 1.2)
	case scene.Frontier:
		return filled(frontierColour).outlined(amber, 1.8).dashed("5 3")
	case scene.Visited:
		return filled(visitedColour).outlined(muted, 1.2)
	case scene.Pending:
		return filled(visitedColour).outlined(muted, 1.2).dashed("5 3")
	case scene.Skipped:
		return filled(white).outlined(faint, 1.2).dashed("2 3")
	}
	return filled(white).outlined(muted, 1.2)
}
