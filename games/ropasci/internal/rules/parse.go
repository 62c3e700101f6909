package rules

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

var boardKeys = []string{"upper", "lower", "block"}

const boardForm = `a board is {"upper": [["r",0,0]], "lower": [["s",1,1]], "block": [["",0,1]]}`

// Board is what never changes in a puzzle.
type Board struct {
	Blocks   CellSet
	Lower    [NumSymbols]CellSet // at the start
	Steps    [64][64]uint8       // slides between two cells round the blocks, or Unreachable
	Warnings []string
	Text     string // that it was read from
}

// Unreachable stands for the distance to a cell that blocks cut off.
const Unreachable = 255

// ParseBoard reads a puzzle in the course's JSON format. Errors call it name.
func ParseBoard(name, text string) (Puzzle, error) {
	r := boardReader{name: name, text: text, decoder: json.NewDecoder(strings.NewReader(text)), board: &Board{Text: text}, owners: map[Cell]string{}}
	if err := r.read(); err != nil {
		return Puzzle{}, err
	}
	b := r.board
	for c := range AllCells.All {
		b.Steps[c] = SlidesFrom(c.Set(), AllCells&^b.Blocks)
	}
	slices.Sort(r.upper)
	return Puzzle{Board: b, Upper: r.upper, Lower: b.Lower[Rock] | b.Lower[Paper] | b.Lower[Scissors]}, nil
}

// SlidesFrom returns the slides to each cell from the nearest source, over open cells.
func SlidesFrom(sources, open CellSet) (steps [64]uint8) {
	for i := range steps {
		steps[i] = Unreachable
	}
	for distance := uint8(0); sources != 0; distance++ {
		for c := range sources.All {
			steps[c] = distance
		}
		open &^= sources
		sources = Around(sources) & open
	}
	return steps
}

type boardReader struct {
	name, text string
	decoder    *json.Decoder
	board      *Board
	upper      []Piece
	owners     map[Cell]string // the entry on each hex
}

func (r *boardReader) lineAt(offset int64) int {
	return 1 + strings.Count(r.text[:max(0, min(int(offset)-1, len(r.text)))], "\n")
}

func (r *boardReader) refuse(format string, args ...any) error {
	return input.At(r.name, r.lineAt(r.decoder.InputOffset()), format, args...)
}

// read goes through the text twice: for its syntax, and then for its entries.
func (r *boardReader) read() error {
	if strings.TrimSpace(r.text) == "" {
		return input.At(r.name, 0, "the file is empty; %s", boardForm)
	}
	if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(r.text), new(json.RawMessage))); ok {
		return input.At(r.name, r.lineAt(broken.Offset), "this is not valid JSON (%v); %s", broken, boardForm)
	}
	if opening, _ := r.decoder.Token(); opening != json.Delim('{') {
		return r.refuse("this is not a JSON object; %s", boardForm)
	}
	var found, others []string
	for r.decoder.More() {
		token, _ := r.decoder.Token() // the syntax is sound
		written, _ := token.(string)
		switch key := strings.ToLower(strings.TrimSpace(written)); {
		case slices.Contains(found, key):
			return r.refuse("the key %q appears twice; join its lists", key)
		case slices.Contains(boardKeys, key):
			if err := r.readList(key); err != nil {
				return err
			}
			found = append(found, key)
		default:
			others = append(others, written)
			_ = r.decoder.Decode(new(json.RawMessage))
		}
	}
	for _, key := range boardKeys {
		if slices.Contains(found, key) {
			continue
		}
		if near := input.Nearest(key, others); near != "" {
			return input.At(r.name, 0, "the key %q is missing; rename %.40q", key, near)
		}
		return input.At(r.name, 0, `the key %q is missing; write "%[1]s": [] if there are none`, key)
	}
	if len(others) > 0 {
		r.board.Warnings = append(r.board.Warnings, fmt.Sprintf("%s: the key %.40q is no part of a board, and is ignored", r.name, others[0]))
	}
	return nil
}

func (r *boardReader) readList(key string) error {
	if opening, _ := r.decoder.Token(); opening != json.Delim('[') {
		return r.refuse("%q must be a list of [symbol, r, q]; write [] if there are none", key)
	}
	for number := 1; r.decoder.More(); number++ {
		var raw json.RawMessage
		var compact bytes.Buffer
		if err := errors.Join(r.decoder.Decode(&raw), json.Compact(&compact, raw)); err != nil && !errors.Is(err, io.EOF) {
			return r.refuse("%v", err)
		}
		entry := fmt.Sprintf("%s entry %d, %.40s,", key, number, compact.String())
		if fault := r.place(key, entry, raw); fault != "" {
			return r.refuse("%s %s", entry, fault)
		}
	}
	_, err := r.decoder.Token()
	return err
}

// place puts an entry on the board, or says what is wrong with it.
func (r *boardReader) place(key, entry string, raw json.RawMessage) (fault string) {
	var parts []any
	if json.Unmarshal(raw, &parts) != nil || len(parts) != 3 {
		return "must be a list of a symbol, r and q"
	}
	letter, isText := parts[0].(string)
	letter = strings.ToLower(strings.TrimSpace(letter))
	symbol, isSymbol := SymbolOf(letter)
	at, isHex := hexOf(parts[1:])
	switch {
	case key == "block" && (!isText || letter != ""):
		return `has a bad symbol: a block's is ""`
	case key != "block" && !isSymbol:
		return `has a bad symbol: use "r", "p" or "s"`
	case !isHex:
		return "needs whole numbers for r and q"
	case !at.OnBoard():
		return "is off the board: r, q and r+q must each be from -4 to 4"
	case r.owners[at.Cell()] != "":
		return fmt.Sprintf("shares the hex %v with %s and each needs its own", at, r.owners[at.Cell()])
	}
	r.owners[at.Cell()] = entry
	switch key {
	case "upper":
		r.upper = append(r.upper, PieceOf(symbol, at.Cell()))
	case "lower":
		r.board.Lower[symbol] |= at.Cell().Set()
	default:
		r.board.Blocks |= at.Cell().Set()
	}
	return ""
}

// The layouts of the two-player game. Any other is a puzzle.
const (
	EmptyLayout    = "empty"
	StandoffLayout = "standoff"
	EndgameLayout  = "endgame"
)

// ExamplePuzzle is the puzzle that is played if none is named.
const ExamplePuzzle = "leapfrog"

// SmallPuzzle is the puzzle on which the search lens opens.
const SmallPuzzle = "detour"

// IsDuelLayout reports whether a layout is one of the two-player game.
func IsDuelLayout(name string) bool {
	return strings.EqualFold(name, EmptyLayout) || strings.EqualFold(name, StandoffLayout) || strings.EqualFold(name, EndgameLayout)
}
