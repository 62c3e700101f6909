package rules

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Config is a match's layout: the original's config.yaml, and a first position.
type Config struct {
	Names       [2]string
	Cycles      int
	Timeout     time.Duration
	Pace        int // cycles a second on screen
	PrintErrors bool
	Start       *State // nil for the usual line-up
	Empty       bool
}

// StandardCycles is the length of the original's match.
const StandardCycles = 500

const (
	longestName = 40
	fastestPace = 600
	startKey    = "start"
)

var nameKeys = []string{"team1_name", "team2_name"}

// configKeys are the original's keys besides the names. The last two are checked and
// have no effect: here the command says whether there is a screen, and a person pauses it.
var configKeys = []games.Option{
	{Name: "play_timeout", Type: games.Number, Default: "0.5", Min: 0.000001, Max: 86400},
	{Name: "max_cycle", Type: games.Whole, Default: strconv.Itoa(StandardCycles), Min: 1, Max: 1_000_000},
	{Name: "cycle_delay", Type: games.Number, Default: "0.03", Max: 3600},
	{Name: "print_decision_errors", Type: games.Switch, Default: "true"},
	{Name: "additional_delay", Type: games.Switch, Default: "true"},
	{Name: "graphical_output", Type: games.Switch, Default: "true"},
}

// configFile is the name that a config's errors carry.
type configFile string

func (f configFile) refuse(node *yaml.Node, format string, args ...any) error {
	return input.At(string(f), node.Line, format, args...)
}

var yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

// ParseConfig reads a config file. The origin names it in errors.
func ParseConfig(origin, text string) (Config, error) {
	f := configFile(origin)
	c := Config{}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		parts := yamlError.FindStringSubmatch(err.Error())
		line, _ := strconv.Atoi(parts[1])
		return c, input.At(origin, line, "this is not YAML (%s); write lines such as `max_cycle: 500`, indented by spaces", parts[2])
	}
	known := slices.Concat(nameKeys, []string{startKey}, xslices.Map(configKeys, func(o games.Option) string { return o.Name }))
	var given map[string]*yaml.Node
	var err error
	c.Empty = len(document.Content) == 0 || document.Content[0].Tag == "!!null"
	if !c.Empty {
		if given, err = f.mapping(document.Content[0], known, "max_cycle: 500"); err != nil {
			return c, err
		}
	}
	if err := f.readSettings(&c, given); err != nil {
		return c, err
	}
	if node := given[startKey]; node != nil {
		c.Start, err = f.readStart(node)
	}
	return c, err
}

// mapping returns the values of a mapping by key, without those that are left blank.
func (f configFile) mapping(node *yaml.Node, known []string, example string) (map[string]*yaml.Node, error) {
	if node.Kind != yaml.MappingNode {
		return nil, f.refuse(node, "expected keys with values, such as `%s`, with a space after the colon", example)
	}
	values := map[string]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := strings.ToLower(pair[0].Value), pair[1]
		if !slices.Contains(known, key) {
			return nil, f.refuse(pair[0], "%v", input.Unknown("key", pair[0].Value, known))
		}
		if _, twice := values[key]; twice {
			return nil, f.refuse(pair[0], "%s is set twice; keep one", key)
		}
		if value.Kind == yaml.AliasNode {
			value = value.Alias
		}
		values[key] = value
		if value.Tag == "!!null" {
			values[key] = nil
		}
	}
	return values, nil
}

func (f configFile) readSettings(c *Config, given map[string]*yaml.Node) error {
	for side, key := range nameKeys {
		if node := given[key]; node != nil {
			c.Names[side] = strings.Join(strings.Fields(node.Value), " ")
			if node.Kind != yaml.ScalarNode || len([]rune(node.Value)) > longestName {
				return f.refuse(node, "%s must be a name of at most %d characters", key, longestName)
			}
		}
	}
	values := games.Values{}
	for _, key := range configKeys {
		values[key.Name] = key.Default
		if node := given[key.Name]; node != nil {
			var err error
			if values[key.Name], err = key.Parse(node.Value); err != nil {
				return f.refuse(node, "%v", err)
			}
		}
	}
	c.Cycles = values.Int("max_cycle")
	c.PrintErrors = values.Bool("print_decision_errors")
	c.Timeout = time.Duration(math.Round(values.Float("play_timeout") * float64(time.Second)))
	c.Pace = int(max(1, min(fastestPace, math.Round(1/values.Float("cycle_delay")))))
	return nil
}

// readStart reads a first position. Whatever it leaves out stands as usual.
func (f configFile) readStart(node *yaml.Node) (*State, error) {
	given, err := f.mapping(node, []string{"red", "blue", "ball"}, "ball: [0, 100]")
	if err != nil {
		return nil, err
	}
	s := Start()
	for side := range s.Players {
		team := given[Side(side).String()]
		if team == nil {
			continue
		}
		if team.Kind != yaml.SequenceNode || len(team.Content) != TeamSize {
			return nil, f.refuse(team, "%v must list %d places such as [-428, 0], the keeper's first", Side(side), TeamSize)
		}
		for n, place := range team.Content {
			if s.Players[side][n], err = f.readPlace(place); err != nil {
				return nil, err
			}
		}
	}
	if ball := given["ball"]; ball != nil {
		err = f.readBall(&s, ball)
	}
	return &s, err
}

func (f configFile) readPlace(node *yaml.Node) (Player, error) {
	if node.Kind == yaml.SequenceNode && len(node.Content) == 2 {
		x, errX := strconv.Atoi(node.Content[0].Value)
		y, errY := strconv.Atoi(node.Content[1].Value)
		if p := (Player{X: x, Y: y}); errX == nil && errY == nil && OnPitch(p.At()) {
			return p, nil
		}
	}
	return Player{}, f.refuse(node, "a place is [x, y] in whole numbers, with x inside ±%d and y inside ±%d", HalfLength, HalfWidth)
}

var ownerName = regexp.MustCompile(`^(red|blue) *([0-5])$`)

func (f configFile) readBall(s *State, node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		owner := ownerName.FindStringSubmatch(strings.ToLower(node.Value))
		if owner == nil {
			return f.refuse(node, "ball must be a place such as [0, 100], or its owner, such as `red 5`")
		}
		s.Ball = Ball{Owned: true, Number: int(owner[2][0] - '0')}
		if owner[1] == Blue.String() {
			s.Ball.Side = Blue
		}
		s.MoveBall()
		return nil
	}
	place, err := f.readPlace(node)
	s.Ball = Ball{X: float64(place.X), Y: float64(place.Y)}
	return err
}
