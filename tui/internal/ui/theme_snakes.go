package ui

// How many of each kind of colour the snake games have before they repeat.
const (
	ages    = 6
	snakes  = 8
	portals = 3
)

// Age returns the colour of a stretch of a lone snake's body, which fades toward the tail.
func Age(i int) Color { return age0 + Color(i%ages) }

// Snake returns the colours of the body and the head of one snake among several.
func Snake(i int) (body, head Color) { return body0 + Color(i%snakes), head0 + Color(i%snakes) }

// Portal returns the colour of a pair of portals.
func Portal(i int) Color { return portal0 + Color(i%portals) }
